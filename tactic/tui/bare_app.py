"""What all of tactic's apps share: settings, input, and what the terminal can show."""

import asyncio
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter

from tactic.core.errors import BadInput
from tactic.storage.preferences import Settings, ThemeName, settings_path
from tactic.system.signals import exit_status, on_stop_signals
from tactic.tui.settings import remembering
from tactic.tui.style import widget_theme
from tactic.tui.style.look import Depth, Look, local_look
from tactic.tui.style.styling import SettingsWanted, Warnable, restyle
from tactic.tui.terminal.input_order import InputOrder, is_input
from tactic.tui.terminal.textual_internals import OpaqueApp, keep_colours
from tactic.tui.widgets import timers
from tactic.tui.widgets.too_small_notice import Cramped


class BareApp(OpaqueApp, inherit_bindings=False):
    """With none of Textual's own commands, which act on the machine that the app runs on."""

    TITLE = "tactic"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = widget_theme.CSS
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(
        self,
        *,
        ascii: bool = False,
        theme: ThemeName | None = None,
        depth: Depth | None = None,
        remember: bool = False,
    ) -> None:
        """Set up the app's settings and look.

        Without a `depth`, it suits itself to this process's terminal.
        Unless it is to `remember`, its settings start as usual and never touch the disk.
        """
        # Native colours reach the terminal as the numbers that they were chosen by.
        super().__init__(ansi_color=True)
        self.theme, self.animation_level = "ansi-dark", "none"
        self._terminal = local_look() if depth is None else Look(depth)
        self.settings_file = path = settings_path() if remember else None
        settings, problems = remembering.recall(path) if path else (Settings(), [])
        self.settings = replace(
            settings, ascii=ascii or settings.ascii, theme=theme or settings.theme
        )
        self.look = self._terminal.chosen(self.settings)
        self.notice = remembering.in_brief(problems)
        self._cramped = Cramped(self)
        self.input_order = InputOrder(self, self._deliver)
        keep_colours(self)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32":
            from tactic.tui.terminal.posix_driver import PosixDriver

            return PosixDriver
        return super().get_driver_class()

    def run(self, **options: Any) -> None:
        """Run on this process's terminal, and give it back as it was, even after a signal."""

        async def until_stopped() -> None:
            loop = asyncio.get_running_loop()

            def stop(number: int) -> None:
                loop.call_soon_threadsafe(self.stop, exit_status(number))

            with on_stop_signals(stop):
                await self.run_async(**options)

        asyncio.run(until_stopped())

    def stop(self, status: int = 0) -> None:
        """Close without asking. It may be called from outside the app."""
        self.call_later(self.exit, return_code=status)

    @property
    def status(self) -> int:
        """Return the command's exit status.

        A crash, which is 1 to Textual, is 2 as it is elsewhere.
        """
        return 2 if self.return_code == 1 else self.return_code or 0

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [widget_theme.Papered(self.look)]

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | widget_theme.VARIABLES

    def change_settings(self, settings: Settings) -> str:
        """Put new settings in force at once, and save them.

        Return the reason if they could not be saved, or else "".
        """
        old, self.settings = self.settings, settings
        self.look = self._terminal.chosen(settings)
        restyle(self.screen_stack, self.look)
        try:
            if self.settings_file:
                remembering.remember(self.settings_file, old, settings)
        except BadInput as error:
            return remembering.in_brief(error.problems)
        return ""

    def on_settings_wanted(self, message: SettingsWanted) -> None:
        from tactic.tui.settings.screen import SettingsScreen

        if self.screen is message.origin:
            self.push_screen(SettingsScreen(self, message.ruleset))

    def on_ready(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._cramped.check(self.look))
        self._cramped.check(self.look)
        if self.notice:
            timers.after(self, timers.AFTER_THE_FRAME, self._warn)

    def _warn(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Warnable):
                screen.warn(self.notice)

    async def on_event(self, event: events.Event) -> None:
        if is_input(event) and self.screen_stack:
            await self.input_order.take(event)
        # On a blur, Textual takes the focus away, and so loses a paste from another window.
        elif not (isinstance(event, events.AppBlur) or self.input_order.is_spent(event)):
            await self._deliver(event)

    async def _deliver(self, event: events.Event) -> None:
        leaving = self.return_code is not None or not self.screen_stack
        if leaving and isinstance(event, events.InputEvent | events.Paste):
            return
        # Textual would take the focus away if a button were let go outside the window.
        outside = isinstance(event, events.MouseEvent) and not self.size.contains(*event.offset)
        if outside and not self.mouse_captured and is_input(event):
            return
        if not self._cramped.swallows(event):
            await super().on_event(event)
        if isinstance(event, events.Resize | events.Key | events.MouseUp):
            self._cramped.check(self.look)

    def on_unmount(self) -> None:
        self.input_order.close()
