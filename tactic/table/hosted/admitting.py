"""The commands by which a player brings a character, and the Storyteller reviews and admits it."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from tactic.core.engine.events import Event
from tactic.core.engine.options import Command
from tactic.core.engine.rulings import Field, Ruling, words
from tactic.core.errors import BadInput, Refused
from tactic.core.record import replace
from tactic.storage.models import LONGEST_NAME
from tactic.storage.saves.seating import Offer
from tactic.table.hosted.chat_commands import Speaker, bounded
from tactic.table.hosted.offers import Admission, offer_from
from tactic.table.hosted.party import Admitted, Party
from tactic.table.hosted.seats import STORYTELLER, fighters_of, name_now, side_of
from tactic.table.live.draft import Change

ADMITTING = ("admit", "replace")
DECIDING = ("review", *ADMITTING, "refuse")
ONLY_PLAYERS = "Only a player can bring a character. The Storyteller can invite one by name."


class Reviewer(Speaker, Protocol):
    """`ask_for_sheet` and `show_offer` are up to the guest's screen, or to their plain mode."""

    ask_for_sheet: Callable[[], object]
    show_offer: Callable[[str, Offer], object]

    def make_change(self, change: Change) -> None: ...


async def bring(party: Party, seat: str, text: str) -> list[str]:
    """Put a player's character before the Storyteller, and return what to tell the player."""
    invitation, state = party.seats.by_name[seat], party.table.state
    if invitation.role != "player":
        raise Refused(ONLY_PLAYERS)
    if seat in party.bringing:
        raise Refused("Your last sheet is still being read. Wait for its answer.")
    side = side_of(state, invitation) or next(iter(party.player_sides()), "players")
    party.bringing.add(seat)
    reading = asyncio.create_task(
        asyncio.to_thread(offer_from, state, text, side, party.read_character)
    )
    # Hanging up does not stop the thread, so it must not make room for another.
    reading.add_done_callback(lambda _: party.bringing.discard(seat))
    offer = await asyncio.shield(reading)
    if party.seats.by_name[seat].user != invitation.user:
        raise Refused("Your invitation is no longer good.")
    party.seats.change(seat, offer=offer)
    news = f'{seat} brings {offer.name}. "review {seat}" shows the sheet.'
    party.remark({STORYTELLER: Event("table", news, {"asks": seat})})
    return [*offer.report, f"{offer.name} is waiting for the Storyteller, who will review them."]


def _waiting(party: Party, seat: str) -> tuple[str, Offer]:
    offers = party.offers()
    if not offers:
        raise Refused("Nobody has brought a character.")
    if not seat and len(offers) > 1:
        raise BadInput(f"Name the seat: {', '.join(offers)}.")
    seat = seat or next(iter(offers))
    return seat, offers[seat]


def _review(guest: Reviewer, seat: str) -> None:
    seat, offer = _waiting(guest.party, seat or next(iter(guest.party.offers()), ""))
    guest.party.reviewed[seat] = offer
    guest.show_offer(seat, offer)


def admission(party: Party, verb: str, values: Sequence[str]) -> Admission:
    """Work out what the fields of `admit` or `replace` ask for. Nothing is changed."""
    (seat, offer), state = _waiting(party, values[0]), party.table.state
    where, side, name = values[1:] if verb == "admit" else ("", "", values[1])
    if party.reviewed.get(seat, offer) != offer:
        raise Refused(f'{seat} has sent another sheet since you looked. "review {seat}" shows it.')
    if max(len(name), len(side)) > LONGEST_NAME:
        raise BadInput(f"A name is at most {LONGEST_NAME} characters.")
    invitation, name = party.seats.by_name[seat], name or offer.name
    own, replacing = side_of(state, invitation), ""
    side = next((known for known in state.sides if known.casefold() == side.casefold()), side)
    if own and side not in ("", own):
        raise Refused(f"A seat knows the secrets of one side, and that of {seat} is {own}.")
    if not (side := side or own or next(iter(party.player_sides()), "")):
        raise BadInput(f'Name the side, as in "admit {seat} for pack".')
    if verb == "replace":
        played = fighters_of(state, invitation)
        names = (name_now(state, each) for each in (name, *invitation.fighters))
        if not (replacing := next((each for each in names if each in played), "")):
            raise Refused(f'{seat} has no fighter to replace. "admit {seat}" adds this one.')
    if name.casefold() in _names_in_use(party, seat, replacing):
        raise Refused(f'There is already a "{name}". Give another name: {verb} {seat} as NAME')
    cell = state.board.grid.cell(where) if where else None
    return Admission(offer, Command("", verb, seat), name, side, cell, replacing)


def _names_in_use(party: Party, seat: str, replacing: str) -> set[str]:
    """Return the names that mean somebody else, to the fight or to another seat."""
    state = party.table.state
    others = (f for f in (*state.fighters.values(), *state.offstage) if f.name != replacing)
    names = [name for fighter in others for name in (fighter.name, *fighter.former_names)]
    names += (name for s in party.seats.seating.seats if s.name != seat for name in s.fighters)
    return {name.casefold() for name in names}


def _admit(guest: Reviewer, *values: str, verb: str) -> None:
    party, wanted = guest.party, admission(guest.party, verb, values)
    seat, place = wanted.command.choice, len(party.table.history.past)
    before = party.seats.by_name[seat]
    fighters = before.fighters
    if not wanted.replacing:
        fighters = tuple(dict.fromkeys((*fighters, wanted.name)))
    # If the host is killed between these steps, no fighter is without a seat, and no sheet is lost.
    party.seats.change(seat, fighters=fighters)
    try:
        guest.make_change(wanted)
    except (Refused, BadInput):
        party.seats.change(seat, fighters=before.fighters)
        raise
    party.seats.change(seat, offer=None)
    party.reviewed.pop(seat, None)
    added = tuple(name for name in fighters if name not in before.fighters)
    moment = party.table.history.past[place]
    party.admitted.append(Admitted(seat, wanted.offer, added, place, moment))
    party.notify(f"{wanted.name} is now played from the seat of {seat}.", STORYTELLER, seat)


def _refuse(guest: Reviewer, seat: str, why: str) -> None:
    party, why = guest.party, bounded(why)
    seat, offer = _waiting(party, seat)
    party.seats.change(seat, offer=None)
    party.reviewed.pop(seat, None)
    party.notify(f"The Storyteller turns {offer.name} away. {why}".strip(), STORYTELLER, seat)


BRING = Ruling(
    "bring",
    "Bring a character",
    "Paste a sheet or a stat block, for the Storyteller to admit.",
    (),
    lambda guest: guest.ask_for_sheet(),
)


def deciding(party: Party) -> list[Ruling]:
    """Return the Storyteller's commands for the characters that are waiting."""
    seat = Field("choice", "seat", words(*party.offers()), optional=True)
    name = Field("text", "name", joint="as", optional=True)
    cell = Field("text", "cell", joint="at", optional=True)
    side = Field("text", "side", lambda state, earlier: state.sides, "for", optional=True)
    return [
        Ruling(
            "review",
            "Review a character",
            "Read the sheet that a player has brought, with any rules of its own.",
            (seat,),
            _review,
        ),
        Ruling(
            "admit",
            "Admit a character",
            "Add it to its player's seat. Without a cell, it stands beside the party.",
            (seat, cell, side, name),
            partial(_admit, verb="admit"),
        ),
        Ruling(
            "replace",
            "Admit in place of",
            "Put it in the place of the fighter whom that seat plays now.",
            (seat, name),
            partial(_admit, verb="replace"),
        ),
        Ruling(
            "refuse",
            "Turn a character away",
            "Drop the sheet, and tell its player why.",
            (replace(seat, optional=False), Field("text", "reason", optional=True)),
            _refuse,
        ),
    ]
