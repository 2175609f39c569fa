"""A command's last words are true: what went wrong, and whether the fight is saved."""

import errno
import io
import os
import shutil
import sys
from pathlib import Path

import pytest

from tactic.plain.dialogue import Dialogue
from tactic.table import opening


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (KeyError("Maren"), "could not go on: KeyError: 'Maren'."),
        (ExceptionGroup("tasks", [ValueError("no cell.")]), "on: ValueError: no cell.\n"),
        (MemoryError(), "it ran out of memory"),
        (ModuleNotFoundError("No module named 'rich'"), "missing or broken (No module named"),
        (OSError("Timed out trying to connect"), "tactic: Timed out trying to connect."),
        (ConnectionResetError(), "tactic: ConnectionResetError."),
        (OSError(errno.ENOSPC, "No space left", "night.jsonl"), "night.jsonl: No space left."),
    ],
)
def test_an_unexpected_error_is_given_its_own_cause(cli, monkeypatch, error, words):
    def fail(*_):
        raise error

    monkeypatch.delenv("TACTIC_DEBUG")
    monkeypatch.setattr(opening, "open_fight", fail)
    result = cli("run", "footbridge")
    assert result.status == 2 and words in result.err
    assert "damaged" not in result.err and "None" not in result.err


def play(cli, monkeypatch, typed, *flags):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
    return cli("play", "footbridge", "--plain", "--seed", 1, *flags)


def test_a_fight_that_nobody_played_is_not_said_to_be_saved(cli, monkeypatch):
    assert "is saved" not in play(cli, monkeypatch, b"quit\n").out


def test_nor_is_one_that_went_to_the_null_device(cli, monkeypatch):
    assert "is saved" not in play(cli, monkeypatch, b"rage 1\n", "--save", os.devnull).out


@pytest.mark.skipif(os.name == "nt", reason="An open file cannot be deleted there.")
def test_nor_is_one_whose_folder_has_given_way_to_a_file(cli, monkeypatch):
    hear = Dialogue.hear

    def hear_without_a_folder(dialogue, line):
        shutil.rmtree("nights")
        Path("nights").touch()
        hear(dialogue, line)

    Path("nights").mkdir()
    monkeypatch.setattr(Dialogue, "hear", hear_without_a_folder)
    result = play(cli, monkeypatch, b"rage 1\n", "--save", "nights/one.jsonl")
    assert "is saved" not in result.out and "not being saved" in result.err


def test_a_fight_that_is_over_is_said_to_be_saved_if_it_has_a_next_scene(cli, monkeypatch):
    for fight, goes_on in (("low-water-2", True), ("footbridge", False)):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"finish pack\nquit\n")))
        assert ("is saved" in cli("play", fight, "--plain", "--seed", 1).out) == goes_on
