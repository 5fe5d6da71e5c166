"""Setting up a table, and changing its house rules."""

from msgspec.structs import replace

from companion.rules.engagement import overlaid
from companion.rules.specials import check_specials
from companion.table import prompts, samples
from companion.table.play import Chance, Play
from companion.table.records import BRIDGE, GM, GUEST, SCREEN, Head, Seat
from companion.table.table import Change, Table
from protocol.commands import EditTable
from protocol.house import HouseRules
from protocol.replies import Done


def new_table(name: str, with_samples: bool, chance: Chance) -> Change:
    """The change that makes a table out of nothing."""
    nothing = Table(Head("", "", HouseRules()))
    seats = [
        Seat(GM, "GM", "gm", chance.token()),
        Seat(BRIDGE, "Foundry", "bridge", chance.token()),
        Seat(SCREEN, "Screen", "screen", chance.token()),
        Seat(GUEST, "Guest", "guest", chance.join_code()),
    ]
    table = Table.restored(Head(chance.new_id(), name, HouseRules()), seats, [], [])
    if with_samples:
        samples.seat(Play(table, 0, chance))
    return Change.between(nothing, table)


def edit_table(play: Play, command: EditTable) -> Done:
    table = play.table
    before = table.rules
    rules = overlaid(before, command.rules) if command.rules else before
    check_specials(rules.specials)
    table.head = replace(table.head, name=command.name or table.head.name, rules=rules)
    if (rules.deadline_seconds, rules.reaction_seconds) != (before.deadline_seconds, before.reaction_seconds):
        prompts.restart_deadlines(table)
    return Done()
