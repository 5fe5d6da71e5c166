"""The columns of each game's spreadsheet, and the headings that people give them."""

import re
from dataclasses import dataclass
from typing import Literal

from companion.importing.roster import bad_file, quoted

Game = Literal["5e", "TFT"]

_SHARED = {
    "name": "name, monster, monster name, creature, creature name, figure, figure name, character, character name, npc",
    "attack": "attack, attacks, attack name, weapon, weapons, weapon name, action, weapon or spell, weapon/spell",
    "damage": "damage, dmg, damage dice, damage roll, damage formula, weapon damage",
}
_HEADINGS: dict[Game, dict[str, str]] = {
    "5e": {
        **_SHARED,
        "ac": "ac, armor class",
        "bonus": "bonus, to hit, hit, attack bonus, atk bonus, hit bonus, to hit bonus, attack modifier, attack mod",
        "hp": "hp, hit points, max hp, hp max",
        "damage type": "damage type, dmg type",
        "crit on": "crit on, crits on, critical on",
        "blows": "blows, number of attacks",
    },
    "TFT": {
        **_SHARED,
        "st": "st, strength",
        "dx": "dx, dexterity, base dx",
        "armor": "armor, armor hits, armor stops, hits stopped",
        "armor penalty": "armor penalty, armor dx, armor dx penalty",
        "shield": "shield, shield hits, shield stops",
        "shield penalty": "shield penalty, shield dx, shield dx penalty",
        "kind": "kind, weapon kind, weapon type, attack kind, attack type",
        "cost": "cost, st cost, spell cost, fatigue cost",
    },
}
_REQUIRED: dict[Game, tuple[str, ...]] = {"5e": ("name", "ac"), "TFT": ("name", "st", "dx")}
EXPECTED = "5e takes name, ac, attack, bonus, damage; The Fantasy Trip takes name, ST, DX, weapon, damage."


def _key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold().replace("armour", "armor"))


_COLUMNS = {
    game: {_key(heading): column for column, headings in columns.items() for heading in headings.split(",")}
    for game, columns in _HEADINGS.items()
}


def column_for(game: Game, heading: str) -> str | None:
    """A note in brackets is passed over, as in "Armor Class (AC)", unless it tells: "Damage (type)"."""
    return _COLUMNS[game].get(_key(heading)) or _COLUMNS[game].get(_key(re.split(r"[(\[]", heading)[0]))


def columns_in(game: Game, cells: list[str]) -> set[str]:
    return {column for cell in cells if cell and (column := column_for(game, cell))}


def game_of(cells: list[str]) -> Game | None:
    """The game whose header this row is. 5e comes first, as its sheets may list Strength and Dexterity too."""
    return next((game for game, required in _REQUIRED.items() if columns_in(game, cells) >= set(required)), None)


def lacking(cells: list[str]) -> tuple[int, list[str]]:
    """How many headings the row has of the game that it is closest to, and the required ones that it lacks."""
    game = max(_REQUIRED, key=lambda game: len(columns_in(game, cells)))
    found = columns_in(game, cells)
    return len(found), [column for column in _REQUIRED[game] if column not in found]


@dataclass(frozen=True)
class Header:
    """`places` has the position of each column that we read."""

    game: Game
    cells: list[str]
    places: dict[str, int]

    @property
    def required(self) -> tuple[str, ...]:
        return _REQUIRED[self.game]


def read_header(where: str, game: Game, cells: list[str]) -> Header:
    if {"ac", "st", "dx"} <= {_key(cell) for cell in cells}:
        raise bad_file(where, "it has both 5e's AC and The Fantasy Trip's ST and DX. Give each game its own file.")
    places: dict[str, int] = {}
    for place, cell in enumerate(cells):
        column = column_for(game, cell)
        if column and (first := places.setdefault(column, place)) != place:
            both = f"{letter(first)} ({quoted(cells[first])}) and {letter(place)} ({quoted(cell)})"
            raise bad_file(where, f"columns {both} both give the {column}. Rename or remove one.")
    if places.keys() & {"attack", "bonus", "damage"}:
        for column in ("attack", "bonus") if game == "5e" else ("attack",):
            if column not in places:
                raise bad_file(where, f'no column is headed "{column}". Add or rename one: {EXPECTED}')
    return Header(game, cells, places)


def letter(place: int) -> str:
    """The column's name in a spreadsheet: A, B, ..., AA."""
    return (letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
