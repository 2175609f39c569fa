"""What the start screen lists: fights to start, saves to resume, and other things to do."""

from dataclasses import dataclass
from datetime import datetime

from tactic.storage import folders

RESUME = "Resume"
_SAVES_SHOWN = 30
_DEMO = "Learn to play", "A guided fight of five minutes, which explains each word as it comes up."


@dataclass(frozen=True)
class Entry:
    """`fight` is the file that is previewed, and `action` names what Enter does on the screen.

    The `note` is in a column at the right of the list.
    """

    name: str
    about: str
    group: str
    fight: str = ""
    note: str = ""
    action: str = "start"
    button: str = "Start"


def entries() -> list[Entry]:
    shelf = folders.bundled("encounter")
    blurbs = sorted(
        folders.blurbs("encounter"), key=lambda blurb: blurb.key != folders.INTRODUCTION
    )
    listed = [Entry(*_DEMO, "New to this?", note="d", action="app.demo", button="Play")]
    listed += (Entry(each.name, each.about, "New fight", str(shelf[each.key])) for each in blurbs)
    if folders.own_files("encounter"):
        from tactic.editing.shelves import own

        listed += (
            Entry(each.name, each.about, "Yours", str(each.path)) for each in own("encounter")
        )
    for path, title in folders.unfinished_saves(_SAVES_SHOWN):
        left = datetime.fromtimestamp(path.stat().st_mtime)
        when = f"{left:%H:%M}" if left.date() == datetime.now().date() else f"{left:%d %b}"
        listed.append(Entry(title, "", RESUME, str(path), when, button="Resume"))
    about = "Draw a map, write a character, or set up a fight. Any of these can be your start."
    return [*listed, Entry("Make your own", about, "Workshop", action="edit", button="Edit")]
