"""The keys of the encounter editor."""

from tactic.tui.editors.editor import Key

ENCOUNTER_KEYS = (
    Key(
        "a",
        "add",
        "Add a fighter",
        "Choose a sheet and a side, then place as many as you like.",
        "Add",
    ),
    Key("p", "play", "Play", "Play it as it stands, saved or not, and come back.", "Play"),
    Key("l", "simulate", "Simulate", "Bots play it many times, to show who wins.", "Simulate"),
    Key("b", "balance", "Balance", "Bots find how many enemies, or how tough, make it even."),
    Key("e", "sheet", "Fighter's sheet", "Change the chosen fighter, in this encounter only."),
    Key("t", "side", "Fighter's side", "Put the chosen fighter on another side."),
    Key("h", "hide", "Hide or show", "Other sides do not see a hidden fighter."),
    Key("c", "copy", "Copy the fighter", "Place more who are like the chosen one."),
    Key("x", "remove", "Remove the fighter", "So does Del."),
    Key("v", "arrives", "Arrives later", "The cycle at whose start the chosen fighter comes on."),
    Key("w", "scene", "The scene", "Zones, goals, events, light, neutral sides, the next scene."),
    Key("m", "map", "Choose the map", "A bundled one, one of yours, or a new one."),
    Key("d", "draw", "Draw on the map", "Open it in the map editor, and come back."),
    Key("r", "ruleset", "Choose the ruleset", "The game that the fight is played by."),
    Key("o", "house_rules", "House rules", "Change any number or ruling, for this fight."),
    Key("M", "modules", "Modules", "Turn on ready-made rules, such as flanking."),
    Key("f", "fit", "Fit to the ruleset", "Leave out the gear and rules that the ruleset lacks."),
    Key("n", "details", "Name and seats", "Its name and blurb, and which sides are the players'."),
)
