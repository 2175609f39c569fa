"""The real program in a real pseudo-terminal."""

import os
import signal

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def test_after_kill_9_in_the_middle_of_a_prompt_the_fight_resumes_there():
    from tests.terminal import TACTIC, Terminal

    with Terminal([*TACTIC, "play", "footbridge", "--seed", "1"]) as first:
        first.wait_for("How many extra turns")
        first.send("2")
        first.wait_for("does Corvin buy")
        first.process.send_signal(signal.SIGKILL)
    with Terminal(TACTIC) as second:
        second.wait_for("Resume")
        second.send("r")
        second.wait_for("does Corvin buy")
        second.send("\x03")
        second.wait_for("The fight is saved")
        assert second.process.wait(10) == 0
