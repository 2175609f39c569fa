"""Opening a table to guests, and closing it so that every terminal is given back."""

import asyncio
import errno
import ipaddress
import json
import secrets
import socket
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import asyncssh

from tactic.core.errors import BadInput, Refused, unknown
from tactic.ssh import door as doors
from tactic.ssh.addresses import own_address
from tactic.ssh.characters import read_character
from tactic.ssh.keys import host_key, read_public_key
from tactic.storage.private import write_private
from tactic.storage.saves.seating import Seating, read_seating, write_seating
from tactic.system.errors import reason
from tactic.table.hosted.party import Party
from tactic.table.hosted.seats import Address, Seats, first_seating
from tactic.table.live.pacing import PACE
from tactic.table.table import Table

USUAL_PORT = 2222
_KEEPALIVE = 10
# WSAEACCES, which only Windows has a name for.
_WINDOWS_FORBIDS = 10013


@dataclass(frozen=True)
class Hosting:
    """With no `port`, the table's last one or the usual. 0 is that if it is free, or else any.

    `address` is the host that goes in the lines, if guests know it by another name.
    `keys` are by seat.
    """

    host: str = "127.0.0.1"
    port: int | None = None
    address: str = ""
    invites: Path | None = None
    timer: int | None = None
    keys: Mapping[str, str] = field(default_factory=dict)
    pace: float = PACE


@asynccontextmanager
async def hosted(table: Table, hosting: Hosting) -> AsyncIterator[Party]:
    """Serve a table over SSH within the block, and yield its party.

    Nothing is written to the save until the port is open.
    """
    history, key, door = table.history, host_key(), doors.Door()
    seating = _seating(table, hosting)
    listener = await _listen(door, key, hosting, seating.port)
    try:
        port, bound = listener.get_port(), [s.getsockname()[0] for s in listener.sockets]
        reachable = not all(ipaddress.ip_address(each).is_loopback for each in bound)
        address = Address(*public_address(hosting, bound, port), key.get_fingerprint(), reachable)
        history.table = history.table or secrets.token_hex(8)
        seating = replace(seating, port=port)
        write_seating(history.table, seating)
        table.start_saving()

        def store(new: Seating) -> None:
            try:
                write_seating(history.table, new)
                _write_invites(hosting.invites, table, new, address)
            except OSError as error:
                raise Refused(f"The invitations cannot be stored: {reason(error)}.") from None

        seats = Seats(seating, store)
        door.party = Party(table, seats, address, read_public_key, read_character, hosting.pace)
        _write_invites(hosting.invites, table, seating, address)
        bots = asyncio.create_task(door.party.attend())
        try:
            yield door.party
        finally:
            bots.cancel()
    finally:
        listener.close()
        await _see_out(door)


def _seating(table: Table, hosting: Hosting) -> Seating:
    seating = read_seating(table.history.table)
    if seating is None and table.history.table:
        table.notices.append("The earlier invitations are not on this machine, so these are new.")
    seats = Seats(seating or first_seating(table.state, table.history.players), lambda _: None)
    if hosting.timer is not None:
        seats.set_timer(hosting.timer)
    names = {name.casefold(): name for name in seats.by_name}
    for name, text in hosting.keys.items():
        try:
            if name.casefold() not in names:
                raise unknown("seat", name, seats.by_name)
            seats.require(names[name.casefold()], read_public_key(text))
        except BadInput as error:
            raise error.within(f"--key {name}") from None
    return seats.seating


async def _listen(
    door: doors.Door, key: asyncssh.SSHKey, hosting: Hosting, last: int
) -> asyncssh.SSHAcceptor:
    port = hosting.port or last or (USUAL_PORT if hosting.port is None else 0)
    try:
        return await asyncssh.listen(
            hosting.host,
            port,
            server_factory=lambda: doors.Caller(door),
            server_host_keys=[key],
            server_version="tactic",
            config=None,
            encoding=None,
            line_editor=False,
            gss_host=None,
            password_auth=False,
            kbdint_auth=False,
            agent_forwarding=False,
            x11_forwarding=False,
            login_timeout=doors.LOGIN_SECONDS,
            max_auth_tries=doors.MOST_KEYS,
            # The library's limit refuses newcomers, so strangers could keep a player out.
            max_startups=None,
            keepalive_interval=_KEEPALIVE,
        )
    except (socket.gaierror, UnicodeError):
        raise BadInput(f'--host: "{hosting.host}" is not an address.') from None
    except OSError as error:
        if port and hosting.port == 0:
            return await _listen(door, key, hosting, 0)
        raise BadInput(_cannot_listen(error, hosting.host, port)) from None


def _cannot_listen(error: OSError, host: str, port: int) -> str:
    another = "Choose another with --port, or let --port 0 pick one."
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use on {host}. {another}"
    if error.errno in (errno.EACCES, _WINDOWS_FORBIDS):
        if 0 < port < 1024:
            return f"Port {port} needs more rights. Choose one from 1024 up."
        # Windows keeps ranges for Hyper-V, WSL and Docker, and 2222 is often in one.
        return f"Port {port} is reserved by the system. {another}"
    # asyncio gives no number when none of a name's addresses belongs to this machine.
    if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, None):
        advice = "Give one of this machine's own addresses, or 0.0.0.0 for all of them."
        return f"--host: Nothing can listen on {host}. {advice}"
    return f"Port {port} cannot be opened on {host}: {reason(error)}."


def public_address(hosting: Hosting, bound: list[str], port: int) -> tuple[str, int]:
    """Return the host and port that guests are to use."""
    if hosting.address:
        name, colon, number = hosting.address.rpartition(":")
        numbered = colon and number.isdecimal() and (":" not in name or name.endswith("]"))
        return (name.strip("[]"), int(number)) if numbered else (hosting.address, port)
    if any(ipaddress.ip_address(each).is_unspecified for each in bound):
        return own_address(), port
    return hosting.host, port


def _write_invites(path: Path | None, table: Table, seating: Seating, address: Address) -> None:
    if path is None:
        return
    seats = [
        {"name": s.name, "role": s.role, "user": s.user, "command": address.line(s)}
        | {"fighters": s.fighters}
        for s in seating.seats
        if s.user
    ]
    save = str(table.journal.path.resolve()) if table.journal else None
    document = {"port": seating.port, "fingerprint": address.fingerprint, "save": save}
    write_private(path, json.dumps({**document, "seats": seats}, indent=2).encode() + b"\n")


async def _see_out(door: doors.Door) -> None:
    callers, door.party = [*door.strangers, *door.admitted], None
    for caller in callers:
        caller.dismiss("The table has closed. If it opens again, the same line brings you back.")
    visits = [caller.visit.task for caller in callers if caller.visit and caller.visit.task]
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*visits), 10)
