import tactic
from tactic.lab import danger
from tactic.storage import folders
from tactic.storage.encounters.encounters import read_encounter
from tests.support import encounter, foe, hero


def test_danger_is_what_a_study_of_the_same_fights_finds():
    found = danger.danger_of(read_encounter(folders.find("encounter", "footbridge")), 10)
    (variant,) = tactic.simulate("footbridge", 10, seed=1, jobs=1)["variants"]
    unhurt = variant["distributions"]["sides"]["pack"]["fighters_down"].get("0", 0)
    assert found == danger.Danger(10, variant["wins"]["pack"], 10 - unhurt)


def test_it_is_the_danger_to_the_players_whichever_side_they_are(tmp_path):
    path, giant = tmp_path / "a.toml", hero(strength=20, dexterity=10, brawl=10, stamina=20)
    found = {}
    for side in ("us", "them"):
        path.write_text(encounter(giant, foe(real_dice=True), players=[side]))
        each = danger.danger_of(read_encounter(path), 5)
        found[side] = each.word, each.chance_to_win, each.chance_to_lose_somebody
    assert found == {"us": ("easy", 1, 0), "them": ("deadly", 0, 1)}


def test_a_long_fight_gets_fewer(monkeypatch):
    monkeypatch.setattr(danger, "_MOST_COMMANDS", 300)
    assert 0 < danger.danger_of(read_encounter(folders.find("encounter", "duel"))).fights < 100
