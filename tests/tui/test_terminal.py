"""The real program in a real pseudo-terminal."""

import os
import re
import shlex
import signal

import pytest

from tactic.storage.saves.saves import read_save

if os.name != "posix":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

import termios

from tests.terminal import TACTIC, Terminal

PLAY = [*TACTIC, "play", "footbridge", "--seed", "1"]
FIRST_QUESTION, SECOND_QUESTION = "How many extra turns", "does Corvin buy"
# The usual screen, the cursor, no mouse reports and unmarked pastes.
RESTORING = (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l", b"\x1b[?1003l", b"\x1b[?2004l")


def commands_in(save):
    return [str(moment.command) for moment in read_save(save)[0].past[1:]]


def test_after_kill_9_in_the_middle_of_a_prompt_the_fight_resumes_there():
    with Terminal(PLAY) as first:
        first.wait_for(FIRST_QUESTION)
        first.send("2")
        first.wait_for(SECOND_QUESTION)
        first.process.send_signal(signal.SIGKILL)
    with Terminal(TACTIC) as second:
        second.wait_for("Resume")
        second.send("r")
        second.wait_for(SECOND_QUESTION)
        second.send("\x03")
        second.wait_for("The fight is saved")
        assert second.process.wait(10) == 0


def test_play_goes_on_after_junk_and_none_of_it_is_taken_for_keys(tmp_path):
    save = tmp_path / "night.jsonl"
    # Each digit here would answer the question, and a q would leave.
    junk = (b"\xe9", b"\xff\xfe", b"\x1b[?62;1;2c", b"\x1b[1;3q", b"\x1b[M\xe9q1", b"\x1b[<0;;M")
    junk += (b"\x1b]11;rgb:1111/2222/3333\x07", b"\x1bP>|xterm(390)\x1b\\")
    with Terminal([*PLAY, "--save", save]) as terminal:
        terminal.wait_for(FIRST_QUESTION)
        terminal.send(b"".join(junk) + b"2")
        terminal.wait_for(SECOND_QUESTION)
        terminal.send("\x03")
        terminal.wait_for("The fight is saved")
        assert terminal.process.wait(10) == 0
    assert commands_in(save) == ["Maren: rage 2"]


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_when_the_terminal_goes_without_a_signal_the_save_is_let_go(tmp_path, cli, flags):
    save = tmp_path / "night.jsonl"
    with Terminal([*PLAY, "--save", save, *flags]) as terminal:
        terminal.wait_for(FIRST_QUESTION)
        terminal.send("rage 2\n" if flags else "2")
        terminal.wait_for(SECOND_QUESTION)
        terminal.vanish()
        assert terminal.process.wait(20) == 128 + signal.SIGHUP
    assert commands_in(save) == ["Maren: rage 2"]
    assert cli("run", save, "--save", save).status == 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT])
def test_a_signal_gives_the_terminal_back_and_says_how_to_go_on(tmp_path, stop):
    save = tmp_path / "game night.jsonl"
    with Terminal([*PLAY, "--save", save]) as terminal:
        terminal.wait_for(FIRST_QUESTION)
        assert not termios.tcgetattr(terminal.port)[3] & termios.ECHO
        terminal.process.send_signal(stop)
        output = terminal.wait_for("night.jsonl'")
        assert terminal.process.wait(10) == 128 + stop
        assert termios.tcgetattr(terminal.port)[3] & termios.ECHO
    assert all(code in output for code in RESTORING)
    assert shlex.split(output.decode().splitlines()[-1]) == ["tactic", "play", str(save)]


def test_a_kiosk_too_gives_the_terminal_back():
    with Terminal([*TACTIC, "demo", "--kiosk"]) as terminal:
        terminal.wait_for("any key")
        terminal.process.terminate()
        terminal.wait_for("\x1b[?1049l")
        assert terminal.process.wait(10) == 128 + signal.SIGTERM


def test_a_dumb_terminal_gets_plain_mode():
    with Terminal(PLAY, variables={"TERM": "dumb"}) as terminal:
        output = terminal.wait_for(FIRST_QUESTION)
        terminal.send("rage 2\nquit\n")
        output += terminal.wait_for("--plain")
        assert terminal.process.wait(10) == 0
    assert b"this is plain mode" in output and b"\x1b" not in output


def test_a_dumb_terminal_is_told_what_works_where_there_is_no_plain_mode():
    with Terminal(TACTIC, variables={"TERM": "dumb"}) as terminal:
        assert b"\x1b" not in terminal.wait_for("tactic play FIGHT --plain")
        assert terminal.process.wait(10) == 2


def test_a_latin_1_terminal_is_drawn_on_in_ascii_and_its_letters_are_read():
    with Terminal(PLAY, variables={"PYTHONIOENCODING": "latin-1"}) as terminal:
        output = terminal.wait_for(FIRST_QUESTION) + terminal.drain(0.2)[0]
        assert output.isascii() and b"\\u" not in output
        terminal.send(b":caf\xe9 noir")
        output = terminal.wait_for("r") + terminal.drain(0.5)[0]
    assert b"\xe9" in output and b"\xc3" not in output


@pytest.mark.parametrize(
    ("variables", "colourful"),
    [
        ({"TERM": "alacritty"}, True),
        ({"NO_COLOR": ""}, True),
        ({"NO_COLOR": "1"}, False),
    ],
)
def test_the_screen_follows_the_rule_for_colours(variables, colourful):
    with Terminal(PLAY, variables={"COLORTERM": "", **variables}) as terminal:
        output = terminal.wait_for(FIRST_QUESTION)
    assert bool(re.search(rb"[34]8;5;", output)) == colourful


@pytest.mark.parametrize("command", [("edit", "gunman"), ("play", "footbridge")])
def test_the_ascii_flag_may_come_before_the_command(command):
    with Terminal([*TACTIC, "--ascii", *command]) as terminal:
        assert (terminal.wait_for("Leave") + terminal.drain(0.2)[0]).isascii()
