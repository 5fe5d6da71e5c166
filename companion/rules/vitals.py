"""What a figure's wounds and fatigue amount to."""

from typing import Protocol

from protocol.attacks import Adjustment
from protocol.house import HouseRules
from protocol.sheets import Condition, Sheet, TftSheet
from protocol.views import Pool, Status

_MINUTES_PER_FATIGUE = 15
_WEAKENED_AT = 3


class Fighter(Protocol):
    """What a rule may know of a figure."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def sheet(self) -> Sheet | None: ...
    @property
    def condition(self) -> Condition: ...


def pools(figure: Fighter, house: HouseRules) -> list[Pool]:
    """The first is the one that the figure lives by, and the last the one that spells draw on."""
    sheet, wounds, fatigue = figure.sheet, figure.condition.wounds, figure.condition.fatigue
    if not isinstance(sheet, TftSheet):
        return [Pool("hp", max(sheet.hp - wounds, 0), sheet.hp)] if sheet and sheet.hp else []
    if house.fatigue_points:
        return [Pool("hp", sheet.st - wounds, sheet.st), Pool("fp", max(sheet.st - fatigue, 0), sheet.st)]
    return [Pool("st", sheet.st - wounds - fatigue, sheet.st)]


def status(figure: Fighter, house: HouseRules) -> Status:
    if not (lives_by := pools(figure, house)):
        return "up"
    unconscious_at = 1 if isinstance(figure.sheet, TftSheet) and house.edition == "classic" else 0
    left = lives_by[0].left
    if left > unconscious_at or left == lives_by[0].full:
        return "up"
    return "unconscious" if left == unconscious_at else "dead"


def standing(figure: Fighter, house: HouseRules) -> list[Adjustment]:
    """The DX adjustments that a figure carries into any roll."""
    if not isinstance(figure.sheet, TftSheet):
        return []
    amounts = {
        "armor": -figure.sheet.armor_penalty,
        "shield": -figure.sheet.shield_penalty,
        "reeling": -2 if figure.condition.reeling else 0,
        "weakened": -3 if pools(figure, house)[0].left <= _WEAKENED_AT else 0,
    }
    return [Adjustment(label, amount) for label, amount in amounts.items() if amount]


def fatigue_after_rest(fatigue: int, minutes: int) -> int:
    return max(fatigue - minutes // _MINUTES_PER_FATIGUE, 0)
