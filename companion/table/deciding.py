"""The one road by which a table changes: draft, act, settle."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.table import answering, bridging, correcting, declaring, figures, house, seats
from companion.table.play import Actor, Chance, Play
from companion.table.settling import settle
from companion.table.table import Change, Table
from protocol import commands as c
from protocol.replies import Done

_HANDLERS: dict[type, Callable[[Play, Any], Done]] = {
    c.Declare: declaring.declare,
    c.RepeatVolley: declaring.repeat_volley,
    c.Answer: answering.answer,
    c.React: answering.react,
    c.Interrupt: correcting.interrupt,
    c.Amend: correcting.amend,
    c.Undo: correcting.undo,
    c.Cancel: correcting.cancel,
    c.Resume: correcting.resume,
    c.Retarget: correcting.retarget,
    c.AddFigures: figures.add_figures,
    c.EditFigure: figures.edit_figure,
    c.AssignFigure: figures.assign_figure,
    c.RemoveFigures: figures.remove_figures,
    c.SetCondition: figures.set_condition,
    c.Refresh: figures.refresh,
    c.Rest: figures.rest,
    c.AddSeat: seats.add_seat,
    c.RenameSeat: seats.rename_seat,
    c.RemoveSeat: seats.remove_seat,
    c.FreeSeat: seats.free_seat,
    c.Claim: seats.claim,
    c.SetAway: seats.set_away,
    c.EditTable: house.edit_table,
    c.Attend: bridging.attend,
    c.MarkPosted: bridging.mark_posted,
}


def decide(table: Table, command: c.Command, actor: Actor, now: int, chance: Chance) -> tuple[Change, Done]:
    """For an authorised command. `table` itself is never changed, so a refusal leaves no trace."""
    play = Play(table.draft(), now, chance, actor)
    seat = table.seats[actor.seat]
    if seat.away:
        play.table.seats[seat.id] = replace(seat, away=False)
    reply = _HANDLERS[type(command)](play, command)
    settle(play)
    return Change.between(table, play.table), reply


def happen(table: Table, event: Callable[[Play], None], now: int, chance: Chance) -> Change:
    """For what nobody commands: a deadline, an arrival, a departure."""
    play = Play(table.draft(), now, chance)
    event(play)
    settle(play)
    return Change.between(table, play.table)
