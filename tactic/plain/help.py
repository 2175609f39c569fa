"""`help`: the words of plain mode, the rules in a paragraph, and any one command."""

from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.view import View
from tactic.core.errors import unknown
from tactic.plain.answers import PLACEHOLDERS
from tactic.table.commands.language import TABLE_VERBS
from tactic.table.live.seat_session import SeatSession

WORDS = {
    "look": "look, look NAME, look CELL: who and what is where. North is row 1.",
    "sheet": "sheet, sheet NAME: a whole sheet, or what you know of it.",
    "goals": "goals: what each side has to do in this scene, as far as you know.",
    "odds": "odds ANSWER: what it would cost or risk.",
    "suggest": "suggest: what a bot would do.",
    "yes": "yes: do what odds or suggest just told.",
    "why": "why, why VERB: why an answer is missing.",
    "skip": "skip: everybody who has a side question takes the default.",
    "log": "log, log N: what happened last, with the dice.",
    "quit": "quit: leave. Everything is saved as you go.",
}
_GENERAL = (
    "Type an answer or its number. An empty line lists them again, with notes.",
    "A verb alone, such as attack, move or leap, lists targets or good cells, with odds.",
    "move NAME, move north, move towards CELL: cells that way. The same for run and leap.",
    *WORDS.values(),
    "undo, redo. help rules, help commands, help VERB.",
)


def help_on(session: SeatSession, view: View, topic: str) -> list[str]:
    if not topic:
        return list(_GENERAL)
    game, rulings = ruleset_of(view.known), session.commands_of() | session.rulings()
    verbs = {
        verb: (" ".join(filter(None, (verb, PLACEHOLDERS[a.takes], a.usage))), a.help)
        for verb, a in game.verbs.items()
    }
    verbs |= {verb: (f"{verb} {each.usage}".strip(), each.help) for verb, each in rulings.items()}
    verbs |= {verb: (verb, text) for verb, text in TABLE_VERBS.items()}
    topics = {verb: [f"{usage}: {text}"] for verb, (usage, text) in verbs.items()}
    topics |= {word: [text] for word, text in WORDS.items()}
    topics["rules"] = [game.primer]
    topics["commands"] = [
        f"Fighters: {', '.join(sorted(game.verbs))}.",
        f"The table: {', '.join(sorted([*rulings, *TABLE_VERBS]))}.",
        'A fighter\'s name and a colon may come first, as in "NAME: end".',
    ]
    if topic not in topics:
        raise unknown("help on", topic, topics)
    return topics[topic]
