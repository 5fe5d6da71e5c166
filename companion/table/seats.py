"""Commands about seats."""

from msgspec.structs import replace

from companion.table.play import Play
from companion.table.records import GUEST, Seat
from companion.table.table import Table
from protocol import limits
from protocol.commands import AddSeat, Claim, FreeSeat, RemoveSeat, RenameSeat, SetAway
from protocol.errors import Refusal
from protocol.replies import Done

_SHORTEST_CLAIM_ID = 16


def has_room(table: Table) -> bool:
    return sum(seat.role == "player" for seat in table.seats.values()) < limits.SEATS


def add(play: Play, name: str, key: str | None = None) -> Seat:
    if not has_room(play.table):
        raise Refusal("limit_reached", f"A table has {limits.SEATS} players at most. Remove some.")
    seat = Seat(play.chance.new_id(), name, "player", play.chance.token(), key)
    play.table.seats[seat.id] = seat
    return seat


def add_seat(play: Play, command: AddSeat) -> Done:
    return Done(seat=add(play, command.name).id)


def rename_seat(play: Play, command: RenameSeat) -> Done:
    play.table.seats[command.seat] = replace(play.table.seat(command.seat), name=command.name)
    return Done()


def remove_seat(play: Play, command: RemoveSeat) -> Done:
    table = play.table
    del table.seats[table.player(command.seat).id]
    for figure in list(table.figures.values()):
        if figure.owner == command.seat:
            table.figures[figure.id] = replace(figure, owner=None, pinned=False)
    return Done()


def free_seat(play: Play, command: FreeSeat) -> Done:
    seat = play.table.seat(command.seat)
    token = play.chance.join_code() if seat.id == GUEST else play.chance.token()
    play.table.seats[seat.id] = replace(seat, token=token, claimed=False)
    return Done()


def claim(play: Play, command: Claim) -> Done:
    # Whoever repeats a claim's id is given its token, so the id must be beyond guessing.
    if len(command.id) < _SHORTEST_CLAIM_ID:
        raise Refusal("bad_message", f"A claim needs an id of {_SHORTEST_CLAIM_ID} or more random characters.")
    seat = play.table.player(command.seat)
    if seat.claimed:
        raise Refusal("seat_taken", f"{seat.name}'s seat is taken. If it is yours, ask the GM to free it.")
    play.table.seats[seat.id] = replace(seat, claimed=True, away=False)
    return Done(seat=seat.id, token=seat.token)


def set_away(play: Play, command: SetAway) -> Done:
    if not play.actor.runs_the_fight and command.seat not in (None, play.actor.seat):
        raise Refusal("forbidden", "You can only mark your own seat. Ask the GM.")
    seat = play.table.player(command.seat or play.actor.seat)
    play.table.seats[seat.id] = replace(seat, away=command.away)
    return Done()


def mark_claimed(play: Play, seat_id: str) -> None:
    """A seat that was handed over by its link is as taken as one that was tapped."""
    seat = play.table.seats[seat_id]
    if seat.role == "player" and not seat.claimed:
        play.table.seats[seat.id] = replace(seat, claimed=True)
