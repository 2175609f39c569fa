"""What differs on Windows and on a Mac. Each system's answers are played back here."""

import errno
import shlex
import tomllib
from pathlib import Path
from types import SimpleNamespace

import asyncssh
import ifaddr
import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement

from tactic.ssh.addresses import own_address
from tactic.system import shell
from tests.support import ROOT


@given(st.text("aé '\"$`\\&*;~/"))
def test_a_command_for_sh_gives_its_argument_back(path):
    assert shlex.split(shell.tactic_command("play", path)) == ["tactic", "play", path]


@pytest.mark.parametrize(
    ("path", "written"),
    [
        (r"C:\Users\Zoë\night.jsonl", r"C:\Users\Zoë\night.jsonl"),
        (r"C:\Users\Ann Lee\night.jsonl", r'"C:\Users\Ann Lee\night.jsonl"'),
        (r"C:\O'Malley & co\a.jsonl", r'''"C:\O'Malley & co\a.jsonl"'''),
        (r"C:\$ave's\a.jsonl", r"'C:\$ave''s\a.jsonl'"),
    ],
)
def test_a_command_for_windows_is_quoted_for_its_shells(monkeypatch, path, written):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32", argv=["__main__.py"]))
    assert shell.tactic_command("play", path) == f"tactic play {written}"


@pytest.mark.parametrize(
    ("platform", "started", "written"),
    [
        ("linux", ".venv/bin/tactic", ".venv/bin/tactic"),
        ("win32", "C:/Ann Lee/Scripts/tactic.exe", '& "C:/Ann Lee/Scripts/tactic.exe"'),
    ],
)
def test_a_tactic_that_is_not_on_the_path_is_named_in_full(monkeypatch, platform, started, written):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform=platform, argv=[started]))
    monkeypatch.setenv("PATH", "")
    assert shell.tactic_command("list") == f"{written} list"


def test_no_file_is_named_for_a_windows_device(cli):
    names = ["Con", "NUL", "Aux", "prn", "Com1", "LPT9", "Conrad"]
    Path("cast.csv").write_text("Name,Strength\n" + "".join(f"{name},3\n" for name in names))
    assert cli("import", "cast.csv", "-o", "cast").status == 0
    written = {tomllib.loads(p.read_text("utf-8"))["name"]: p.stem for p in Path("cast").iterdir()}
    stems = ["con-1", "nul-1", "aux-1", "prn-1", "com1-1", "lpt9-1", "conrad"]
    assert written == dict(zip(names, stems, strict=True))


@pytest.mark.parametrize(
    ("number", "port", "advice"),
    [
        (errno.EACCES, 2222, "Port 2222 is reserved by the system. Choose another with --port"),
        (10013, 2222, "Port 2222 is reserved by the system. Choose another with --port"),
        (errno.EACCES, 22, "Port 22 needs more rights"),
        (errno.EADDRNOTAVAIL, 2222, "Give one of this machine's own addresses"),
        (errno.EMFILE, 2222, "cannot be opened on 127.0.0.1: No way"),
    ],
)
def test_a_port_that_cannot_be_opened_gets_the_right_advice(cli, monkeypatch, number, port, advice):
    async def refuse(*_, **__):
        raise OSError(number, "No way")

    monkeypatch.setattr(asyncssh, "listen", refuse)
    result = cli("serve", "footbridge", "--headless", "--port", port)
    assert result.status == 2 and advice in result.err and "saved" not in result.err


@pytest.mark.parametrize(
    "other",
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.137.1"),
        ("Hyper-V Virtual Ethernet Adapter", "172.23.16.1"),
        ("Bluetooth Device (Personal Area Network)", "169.254.3.7"),
        ("bridge100", "192.168.64.1"),
        ("utun4", "100.101.5.9"),
        ("A maker nobody knows", "10.211.55.1"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_room_s_network_wins_over_other_adapters(monkeypatch, other, order):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in (other, ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20"))
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters[::order])
    assert own_address() == "192.168.1.20"


@pytest.mark.parametrize(
    ("platform", "machine", "capped"),
    [("darwin", "x86_64", True), ("darwin", "arm64", False), ("linux", "x86_64", False)],
)
def test_cryptography_is_capped_only_on_an_intel_mac(platform, machine, capped):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (cap,) = (r for r in map(Requirement, project["dependencies"]) if r.name == "cryptography")
    assert cap.marker.evaluate({"sys_platform": platform, "platform_machine": machine}) == capped
    assert "48.0.1" in cap.specifier and "49.0.0" not in cap.specifier
