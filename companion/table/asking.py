"""The questions that a table can answer from its own state."""

from companion.rules.curves import curves
from companion.table import declaring
from companion.table.play import Actor, Chance, Play
from companion.table.table import Table
from protocol.commands import GetCurves, GetPreview
from protocol.replies import Curves, Preview


def preview(table: Table, query: GetPreview, actor: Actor, now: int, chance: Chance) -> Preview:
    """Declares on a draft that is then thrown away, so a preview cannot differ from the attack."""
    return declaring.preview(Play(table.draft(), now, chance, actor), query.attack)


def odds(table: Table, query: GetCurves) -> Curves:
    return Curves(curves(query.bonus, table.rules))
