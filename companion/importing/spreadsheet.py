"""Gathers a spreadsheet's rows, one for each attack, into figures of either game."""

import re
from dataclasses import dataclass, field

from companion.importing.cells import damage_formula, is_blank, is_number, weapon_kind, whole_number
from companion.importing.columns import Header
from companion.importing.grid import Grid
from companion.importing.roster import Roster, bad_file, check_attack_count, check_figure_count, quoted, read_name
from protocol.sheets import Creature, D20Sheet, D20Weapon, Multiattack, Sheet, TftSheet, TftWeapon

_FIGURE_COLUMNS = ("ac", "hp", "st", "dx", "armor", "armor penalty", "shield", "shield penalty")
_ATTACK_COLUMNS = ("bonus", "damage", "damage type", "crit on", "blows", "kind", "cost")
_SUMMARIES = {"total", "totals", "grand total", "sum", "average"}


@dataclass
class _Figure:
    """`sources` has the row that gave each number; `attacks` is keyed by name in lower case."""

    name: str
    where: str
    numbers: dict[str, int] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    attacks: dict[str, D20Weapon | TftWeapon] = field(default_factory=dict)
    blows: list[str] = field(default_factory=list)


def read_spreadsheet(text: str, roster: Roster) -> None:
    grid = Grid(text, roster)
    figures: dict[str, _Figure] = {}
    figure = None
    for row, record in grid.records():
        name = record.pop("name")
        values = {column: cell for column, cell in record.items() if not is_blank(cell)}
        if name.casefold().rstrip(":") in _SUMMARIES and "attack" not in values:
            roster.warn(row.where, f"left out {quoted(name)}, which sums up other rows.")
            figure = None
            continue
        if name:
            figure = figures.setdefault(name.casefold(), _Figure(name, row.where))
            check_figure_count(row.where, len(figures))
        if not values:
            continue
        if figure is None:
            raise bad_file(row.where, "it has no name. Fill in the figure's name.")
        _add_numbers(figure, row.where, values, roster)
        _add_attack(figure, row.where, values, grid.header, roster)
        if "attack" in values and row.width <= grid.header.places.get("damage", -1):
            roster.warn(row.where, "it ends before the damage, so this attack rolls none.")
    for figure in figures.values():
        if figure.numbers or figure.attacks:
            roster.add(figure.where, Creature(read_name(figure.where, figure.name), _sheet(figure, grid.header)))
        else:
            roster.warn(figure.where, f"left out {quoted(figure.name)}, which has no numbers.")


def _add_numbers(figure: _Figure, where: str, values: dict[str, str], roster: Roster) -> None:
    for column in _FIGURE_COLUMNS:
        if column not in values:
            continue
        number = whole_number(where, column, values[column])
        if column not in figure.numbers:
            figure.numbers[column], figure.sources[column] = number, where
            # "12 (15 with mage armor)" offers a second value. Hit dice after hit points do not.
            if column != "hp" and re.search(r"\(.*\d", values[column]):
                roster.warn(where, f"took {number} as the {column}, from {quoted(values[column])}.")
        elif number != figure.numbers[column]:
            earlier = f"{figure.numbers[column]} in {figure.sources[column].lower()}"
            cause = f"{quoted(figure.name)} has {column} {number} here and {earlier}"
            raise bad_file(where, f"{cause}. Make them agree, or give this figure a name of its own.")


def _add_attack(figure: _Figure, where: str, values: dict[str, str], header: Header, roster: Roster) -> None:
    if "attack" not in values:
        if column := next((column for column in _ATTACK_COLUMNS if values.get(column, "0") != "0"), None):
            raise bad_file(where, f"it has the {column} {quoted(values[column])} but no attack. Name the attack.")
        return
    name = read_name(where, values["attack"])
    if is_number(name):
        raise bad_file(where, f"the attack {quoted(name)} is a number. Put the attack's name in that column.")
    attack = _d20_weapon(where, name, values) if header.game == "5e" else _tft_weapon(where, name, values, roster)
    if earlier := figure.attacks.get(name.casefold()):
        if earlier != attack:
            raise bad_file(where, f"{quoted(figure.name)} has another attack named {quoted(name)}. Rename one.")
        roster.warn(where, f"left out {quoted(name)}, which repeats an earlier row.")
        return
    figure.attacks[name.casefold()] = attack
    if "blows" in values:
        figure.blows += [name] * whole_number(where, "blows", values["blows"])
    check_attack_count(where, max(len(figure.attacks), len(figure.blows)))


def _damage(where: str, values: dict[str, str]) -> str:
    return damage_formula(where, values["damage"], values.get("damage type", "")) if "damage" in values else ""


def _d20_weapon(where: str, name: str, values: dict[str, str]) -> D20Weapon:
    if "bonus" not in values:
        raise bad_file(where, f"the attack {quoted(name)} has no bonus. Fill it in, with 0 for none.")
    bonus = whole_number(where, "bonus", values["bonus"])
    return D20Weapon(name, bonus, _damage(where, values), whole_number(where, "crit on", values.get("crit on", "20")))


def _tft_weapon(where: str, name: str, values: dict[str, str], roster: Roster) -> TftWeapon:
    cost = whole_number(where, "cost", values.get("cost", "0"))
    if cost and "kind" not in values:
        roster.warn(where, f"took {quoted(name)} for a spell, as it has a cost and no kind.")
    kind = weapon_kind(where, values.get("kind", "spell" if cost else "melee"))
    return TftWeapon(name, kind, _damage(where, values), cost)


def _sheet(figure: _Figure, header: Header) -> Sheet:
    numbers = figure.numbers
    for column in header.required[1:]:
        if column not in numbers:
            raise bad_file(figure.where, f"{quoted(figure.name)} has no {column}. Fill it in.")
    if header.game == "5e":
        return D20Sheet(
            ac=numbers["ac"],
            hp=numbers.get("hp"),
            attacks=[attack for attack in figure.attacks.values() if isinstance(attack, D20Weapon)],
            multiattacks=[Multiattack("Multiattack", figure.blows)] if len(figure.blows) > 1 else [],
        )
    return TftSheet(
        **{column.replace(" ", "_"): number for column, number in numbers.items()},
        attacks=[attack for attack in figure.attacks.values() if isinstance(attack, TftWeapon)],
    )
