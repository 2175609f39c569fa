"""Saving: nothing of the user's is lost, and nothing bundled is changed."""

import os
import tomllib
from pathlib import Path

import pytest

from tactic.core.errors import BadInput
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.files import shelves
from tactic.editing.files.document import ChangedOnDisk
from tactic.editing.maps import MapDocument
from tactic.editing.opening import document_for
from tactic.editing.sheet.sheets import SheetDocument, SheetForm
from tactic.storage import folders
from tactic.storage.checks import check
from tactic.storage.encounters.encounters import read_encounter
from tactic.storage.encounters.sheets import read_sheet
from tactic.storage.maps import read_map

SHEET = (
    '# Her story\nName = "Prêtre"\nPrimal-Urge = 2  # bought\nArmour = "flak vest"\n\n# The end\n'
)
MAP = '''# The yard
grid = "square"  # indoors
terrain = """
..*
.\\\\.
"""

# Mine
[legend]
"*" = "rough"  # brambles
"\\\\" = "wall"
'''


def written(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "file.toml"
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
def test_a_sheet_keeps_its_comments_spelling_and_line_ends(tmp_path, encoding, end):
    path = written(tmp_path, SHEET.replace("\n", end), encoding)
    form = SheetForm(SheetDocument(path))
    form.put("primal_urge", "4")
    form.put("armor", "kevlar vest")
    form.put("brawl", 3)
    form.document.save()
    expected = SHEET.replace("= 2", "= 4").replace('flak vest"', 'kevlar vest"\nbrawl = 3')
    assert path.read_bytes().decode() == expected.replace("\n", end)


def test_a_map_keeps_its_comments_legend_and_untouched_layer(tmp_path):
    path = written(tmp_path, MAP)
    document = MapDocument(path)
    document.paint([0], "heights", "a")
    document.save()
    heights = 'heights = """\na 0 0\n0 0 0\n"""\n'
    assert path.read_text() == MAP.replace("\n# Mine", f"{heights}\n# Mine")
    document.paint([5], "terrain", "\\")
    document.save()
    assert (read_map(path).terrain, read_map(path).heights) == ("..*.\\\\", "a00000")
    assert path.read_text().count("# ") == MAP.count("# ")


@pytest.mark.parametrize("kind", shelves.KINDS)
def test_bundled_content_is_copied_and_the_copy_works(kind, home):
    for name, path in folders.bundled(kind).items():
        before, document = path.read_bytes(), document_for(kind, path)
        document.rename("Mine")
        copy = document.save()
        assert path.read_bytes() == before
        assert copy == home / f"{kind}s" / f"my-{name}.toml"
        assert tomllib.loads(copy.read_text()) == {**tomllib.loads(before.decode()), "name": "Mine"}
        assert kind in check(copy)[0]
        assert document.save() == copy
        with pytest.raises(BadInput, match="never changed"):
            document.save(path, replacing=True)


def test_a_second_copy_does_not_replace_the_first():
    copies = [SheetDocument(folders.bundled("sheet")["thug"]).save().name for _ in range(2)]
    assert copies == ["my-thug.toml", "my-thug-2.toml"]


def test_a_failed_write_leaves_the_file_and_the_changes(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = written(tmp_path, SHEET)
    document = SheetDocument(path)
    document.rename("Another")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left"):
        document.save()
    assert (path.read_text(), list(tmp_path.iterdir()), document.dirty) == (SHEET, [path], True)


def test_a_link_and_its_permissions_are_kept(tmp_path):
    real, link = written(tmp_path, SHEET), tmp_path / "link.toml"
    real.chmod(0o600)
    link.symlink_to(real)
    document = SheetDocument(link)
    document.rename("Another")
    document.save()
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert read_sheet(real)["name"] == "Another"


def test_somebody_else_s_change_is_not_replaced_unasked(tmp_path):
    path = written(tmp_path, SHEET)
    document = SheetDocument(path)
    document.rename("Ours")
    path.write_text('name = "Theirs"\n')
    with pytest.raises(ChangedOnDisk, match="changed since"):
        document.save()
    assert read_sheet(path)["name"] == "Theirs"
    document.save(replacing=True)
    assert read_sheet(path)["name"] == "Ours"


def test_a_draft_comes_back_until_it_is_saved_or_discarded(tmp_path):
    path = written(tmp_path, MAP)
    first = MapDocument(path)
    first.paint([0], "terrain", "T")
    first.keep_draft()
    second = MapDocument(path)
    assert second.recover()
    assert (second.map.terrain[0], path.read_text()) == ("T", MAP)
    second.undo()
    assert not second.dirty
    second.discard()
    assert not MapDocument(path).recover()
    first.keep_draft()
    first.save()
    assert not MapDocument(path).recover()


def test_a_draft_older_than_the_file_asks_before_replacing_it(tmp_path):
    path = written(tmp_path, SHEET)
    first = SheetDocument(path)
    first.rename("Draft")
    first.keep_draft()
    path.write_text('name = "Newer"\n')
    second = SheetDocument(path)
    assert second.recover()
    with pytest.raises(ChangedOnDisk):
        second.save()


def test_saved_elsewhere_an_encounter_still_finds_its_map_and_sheets(tmp_path):
    written(tmp_path, MAP).rename(tmp_path / "yard.toml")
    written(tmp_path, SHEET).rename(tmp_path / "priest.toml")
    text = 'map = "yard.toml"\n[[fighter]]\nsheet = "priest"\nside = "a"\nat = "A1"\n'
    copy = EncounterDocument(written(tmp_path, text)).save(tmp_path / "far" / "away" / "f.toml")
    state = read_encounter(copy).state
    assert (list(state.fighters), state.board.map.terrain) == (["Prêtre"], "..*.\\.")
    assert str(tmp_path) not in copy.read_text()


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("name = \n", "line 1"),
        ('terrain = """\n. .\n.\n"""\n', "row 2"),
        ("forms.hispo.steps = 7\n", "not a map, an encounter or a sheet"),
    ],
)
def test_the_command_refuses_what_it_cannot_show(cli, text, why):
    Path("file.toml").write_text(text)
    done = cli("edit", "file.toml")
    assert (done.status, why in done.err, Path("file.toml").read_text()) == (2, True, text)


def test_the_command_explains_a_wrong_name_a_save_and_a_pipe(cli):
    assert 'Did you mean "ahroun"?' in cli("edit", "ahruon").err
    cli("run", "duel", "--save", "fight.jsonl")
    assert "saved fight" in cli("edit", "fight.jsonl").err
    assert "needs a terminal" in cli("edit", "new.toml").err
    assert not Path("new.toml").exists()
