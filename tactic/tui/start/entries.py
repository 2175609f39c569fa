"""What the start screen lists: fights to start, saves to resume, and other things to do."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from tactic.storage import folders
from tactic.storage.difficulty import difficulties

RESUME = "Resume"
_SAVES_SHOWN = 30
_DEMO = "Learn to play", "A guided fight of five minutes, which explains each word as it comes up."


@dataclass(frozen=True)
class Entry:
    """`fight` is the file that is previewed, and `action` names what Enter does on the screen.

    The list shows its `label`, or else its name, with the `note` in a column at the right.
    """

    name: str
    about: str
    group: str
    fight: str = ""
    note: str = ""
    action: str = "start"
    button: str = "Start"
    odds: str = ""
    label: str = ""


def _bundled() -> Iterator[Entry]:
    """Yield the bundled fights, the newcomer's first, and each with any even version under it."""
    shelf, measured = folders.bundled("encounter"), difficulties()
    for key in sorted(shelf, key=lambda key: (not key.startswith(folders.INTRODUCTION), key)):
        blurb, hard = folders.blurb_of(shelf[key]), measured.get(key)
        yield Entry(
            blurb.name,
            blurb.about,
            "New fight",
            str(shelf[key]),
            hard.word if hard else "",
            odds=hard.in_figures if hard else "",
            label="  Even version" * key.endswith(folders.EVEN),
        )


def entries() -> list[Entry]:
    listed = [Entry(*_DEMO, "New to this?", note="d", action="app.demo", button="Play")]
    listed += _bundled()
    if folders.own_files("encounter"):
        from tactic.editing.files.shelves import own

        listed += (
            Entry(each.name, each.about, "Yours", str(each.path)) for each in own("encounter")
        )
    for path, title in folders.unfinished_saves(_SAVES_SHOWN):
        left = datetime.fromtimestamp(path.stat().st_mtime)
        when = f"{left:%H:%M}" if left.date() == datetime.now().date() else f"{left:%d %b}"
        listed.append(Entry(title, "", RESUME, str(path), when, button="Resume"))
    about = "Draw a map, write a character, or set up a fight. Any of these can be your start."
    return [*listed, Entry("Make your own", about, "Workshop", action="edit", button="Edit")]
