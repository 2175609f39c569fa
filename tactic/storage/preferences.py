"""What a user can choose about the screen. Nothing heavy is imported, for a quick start."""

from pathlib import Path
from typing import Literal

from tactic.core.record import record
from tactic.storage import folders

ThemeName = Literal["dark", "light", "colour-blind"]
Colours = Literal["auto", "truecolor", "256", "16", "none"]
Zoom = Literal["auto", "overview", "normal", "close"]


@record
class Settings:
    """`keys` pairs a general key's name, or a verb, with the key that the user gave it."""

    theme: ThemeName = "dark"
    colours: Colours = "auto"
    ascii: bool = False
    zoom: Zoom = "auto"
    animation: bool = True
    keys: tuple[tuple[str, str], ...] = ()
    explain: bool = True


def settings_path() -> Path:
    return folders.home() / "settings.toml"
