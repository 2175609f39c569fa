"""A study reports its finished fights, and the true cause, whatever dies."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest

import tactic
from tactic.lab.findings import findings
from tactic.lab.playing import bot_fight, cluster
from tactic.lab.playing.bot_fight import seed_of
from tactic.lab.playing.failures import StudyFailed
from tactic.lab.running import run
from tactic.lab.study import plan
from tactic.lab.varying.variants import Source
from tactic.storage import folders
from tests import support
from tests.support import encounter, foe, hero

posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals")


@pytest.fixture
def fight(tmp_path):
    """A fight that is over at once if nobody acts."""
    path = tmp_path / "short.toml"
    path.write_text(encounter(hero(), foe(), rules={"bots": {"draw_after": 1}}), "utf-8")
    return path


def bot_that(folder, does, after=200):
    """Write a bot that idles, and does something else when it has been asked often enough."""
    (folder / "mine.py").write_text(
        "import os, signal, time\n"
        "def choose(view, prompt, random):\n"
        f"    with open({str(folder / 'asked')!r}, 'ab') as tally:\n"
        "        tally.write(b'.')\n"
        f"        if tally.tell() > {after}:\n"
        f"            {does}\n"
    )
    return f"{folder / 'mine.py'}:choose"


def assert_first_fights(found, fight):
    """The report is that of a shorter study with the same seed."""
    done = found["variants"][0]["fights"]
    assert found["interrupted"] and 0 < done < found["fights"]
    bots = {"us": "idle", "them": found["bots"]["them"]}
    whole = tactic.simulate(fight, done, seed=found["seed"], bots=bots, jobs=1)
    assert found["variants"] == whole["variants"]


@posix
@pytest.mark.parametrize(
    ("does", "cause"),
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", "A worker process was killed (SIGKILL)"),
        ("os._exit(7)", "A worker process ended of itself, with status 7"),
        ("1 / 0", "failed at line 6 of mine.py: ZeroDivisionError"),
    ],
)
def test_a_worker_or_its_bot_dies(fight, tmp_path, does, cause):
    bots = "--bot", f"us={bot_that(tmp_path, does, after=600)}"
    outputs = "--json", "--csv", "a.csv", "--report", "a.html"
    done = support.tactic("sim", fight, "-n", 9999, "--jobs", 2, *bots, *outputs, cwd=tmp_path)
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (2, True, 1)
    found = json.loads(done.stdout)
    assert cause in found["summary"][0] and cause in (tmp_path / "a.html").read_text("utf-8")
    assert (tmp_path / "a.csv").is_file()
    assert_first_fights(found, fight)


@posix
@pytest.mark.parametrize(("signals", "status"), [("SIGINT SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_does_not_wait_for_a_bot_that_hangs(fight, tmp_path, signals, status):
    kills = "".join(f"signal.raise_signal(signal.{name}); " for name in signals.split())
    bots = "--bot", f"us={bot_that(tmp_path, kills + 'time.sleep(600)')}"
    done = support.tactic("sim", fight, "-n", 9999, "--jobs", 1, *bots, "--json")
    assert (done.returncode, done.stderr) == (status, "")
    assert_first_fights(json.loads(done.stdout), fight)


def test_a_fault_in_the_rules_names_its_fight_and_keeps_those_before_it(cli, fight, monkeypatch):
    def play(first, seed, bots, play=bot_fight.play, **options):
        yield from play(first, seed, bots, **options)
        if seed == seed_of(1, 5):
            raise KeyError("nobody")

    monkeypatch.setattr(bot_fight, "play", play)
    done = cli("sim", fight, "-n", 9, "--seed", 1, "--bot", "us=idle", "--json")
    place = f"Fight 1:5 of seed 1 (its own seed is {seed_of(1, 5)})"
    assert (done.status, done.err) == (2, f"{place} failed: KeyError: 'nobody'.\n")
    assert done.json["variants"][0]["fights"] == 4
    assert_first_fights(done.json, fight)


@pytest.mark.parametrize(
    ("does", "raised"), [("1 / 0", tactic.BadInput), ("raise KeyboardInterrupt", KeyboardInterrupt)]
)
def test_python_gets_the_finished_fights_with_the_exception(fight, tmp_path, does, raised):
    with pytest.raises(raised) as caught:
        tactic.simulate(fight, 9999, bots={"us": bot_that(tmp_path, does)}, jobs=1)
    assert_first_fights(caught.value.findings, fight)


def test_python_gets_the_finished_fights_and_a_warning_if_a_worker_dies(fight, tmp_path):
    bots = {"us": bot_that(tmp_path, "os._exit(7)", after=600)}
    with pytest.warns(RuntimeWarning, match="A worker process"):
        found = tactic.simulate(fight, 9999, bots=bots, jobs=2)
    assert_first_fights(found, fight)


@contextmanager
def dask(*arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments)]
    command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=support.ROOT) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def scheduler(tmp_path):
    """A scheduler's process and its address."""
    file = tmp_path / "scheduler.json"
    with dask("scheduler", "--port", 0, "--scheduler-file", file) as process:
        deadline = time.monotonic() + 100
        while not (file.is_file() and file.stat().st_size):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        yield process, json.loads(file.read_text())["address"]


def long_study(fight):
    source = Source(folders.find("encounter", str(fight)), (), None)
    return plan(source, [{}], 1_000_000, 1, {"us": "idle"})


@posix
@pytest.mark.parametrize(
    ("victim", "how", "cause"),
    [
        ("scheduler", "SIGKILL", "has stopped, or cannot be reached"),
        ("scheduler", "SIGSTOP", "has stopped, or cannot be reached"),
        ("worker", "SIGKILL", "has had no workers"),
    ],
)
def test_part_of_a_cluster_dies(fight, scheduler, monkeypatch, capfd, victim, how, cause):
    study = long_study(fight)
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", 100)
    with dask("worker", scheduler[1], "--no-nanny", "--nthreads", 1) as worker:
        progress = run(study, scheduler=scheduler[1])
        next(progress)
        monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", 2)
        {"scheduler": scheduler[0], "worker": worker}[victim].send_signal(getattr(signal, how))
        with pytest.raises(StudyFailed, match=cause):
            list(progress)
    found = findings(study)
    assert cause in found["summary"][0] and capfd.readouterr().err == ""
    assert_first_fights(found, fight)


def test_a_scheduler_that_never_had_a_worker(cli, fight, scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", 3)
    done = cli("sim", fight, "--scheduler", scheduler[1])
    assert (done.status, done.out, "has had no workers" in done.err) == (2, "", True)
    # Ctrl+C does not wait for one.
    stop = threading.Event()
    threading.Timer(0.5, stop.set).start()
    assert list(run(long_study(fight), scheduler=scheduler[1], stop=stop)) == []
