"""What only a VTT's bridge tells the table."""

import dataclasses

from msgspec.structs import replace

from companion.table import correcting, seats
from companion.table.play import Play
from companion.table.states import VOID
from protocol.commands import Attend, MarkPosted
from protocol.replies import Done


def attend(play: Play, command: Attend) -> Done:
    table = play.table
    for user in command.users:
        seat = table.seat_with_key(user.key)
        if seat is None and seats.has_room(table):
            seats.add(play, user.name, user.key)
        elif seat and seat.name != user.name:
            table.seats[seat.id] = replace(seat, name=user.name)
    online = frozenset(user.key for user in command.users if user.online)
    table.presence = dataclasses.replace(table.presence, vtt_users=online)

    keys = set(command.gave_up)
    given_up = [attack.id for attack in table.attacks.values() if attack.key in keys and attack.state not in VOID]
    for number in given_up:
        correcting.void(play, table.attacks[number], "superseded", "superseded")
    return Done(attacks=given_up)


def mark_posted(play: Play, command: MarkPosted) -> Done:
    for number in command.attacks:
        if (attack := play.table.attacks.get(number)) and not attack.posted:
            play.table.put(replace(attack, posted=True))
    return Done()
