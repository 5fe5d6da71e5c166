"""Reads one value as people and spreadsheets write it, and refuses what could mean two things."""

import re
import unicodedata
from typing import get_args

from companion.importing.roster import bad_file, quoted, read_formula
from protocol.base import CritOn, Modifier, Score
from protocol.sheets import TftWeaponKind

# The protocol has the last word on these. They are checked here too, so that the refusal can name the cell.
_RANGES = {"hp": (1, 9_999), "st": (1, 999)} | {
    column: (get_args(kind)[1].ge, get_args(kind)[1].le)
    for column, kind in {"bonus": Modifier, "crit on": CritOn, "": Score}.items()
}
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_BLANKS = {"", "-", "--", "n/a", "#n/a", "na", "nan", "none", "null"}
_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?(?P<digits>[0-9]{1,9})(?:[.,](?P<zeros>0+))?(?: ?(?:to hit|hp|hits?|st|dx))?(?: ?\([^()]*\))?"
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(rf"\d+[-/.]\d+[-/.]\d+([ t].*)?|\d+/\d+|\d+[-. ]+{_MONTH}([-, ]+\d+)?|{_MONTH}[- ]\d+(, \d+)?")
_AVERAGE = re.compile(r"(?<![\w.])\d+ ?\(([^()]*d[^()]*)\)")
_KINDS: dict[str, TftWeaponKind] = {kind.replace("_", ""): kind for kind in get_args(TftWeaponKind)}
_KINDS |= {"ranged": "missile", "throw": "thrown"}


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).lower()
    # '+5 and ="+5" are how people keep a spreadsheet from dropping the sign.
    return text.lstrip("'=").strip('" ')


def is_blank(text: str) -> bool:
    return not text or _plain(text) in _BLANKS


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(text)))


def whole_number(where: str, column: str, text: str) -> int:
    plain = _plain(text)
    _refuse_spreadsheet_accidents(where, column, text, plain)
    found = _NUMBER.fullmatch(plain)
    if not found:
        raise bad_file(where, f"the {column} is {quoted(text)}, which is no whole number. Write one, such as 12.")
    low, high = _RANGES.get(column, _RANGES[""])
    if found["zeros"] == "000" and int(found["digits"]) * 1000 <= high:
        raise bad_file(where, f"the {column} {quoted(text)} may or may not be in thousands. Write only its digits.")
    # A penalty is the same whether it is written as 2 or as -2.
    number = int(found["digits"] if column.endswith("penalty") else found["sign"] + found["digits"])
    if not low <= number <= high:
        cure = "If a spreadsheet made a date of it, type it again." if 30_000 < number < 60_000 else "Correct it."
        raise bad_file(where, f"the {column} is {number}, but must be from {low} to {high}. {cure}")
    return number


def damage_formula(where: str, text: str, kind: str = "") -> str:
    """Also reads a stat block's "12 (2d6 + 5) slashing damage plus 3 (1d6) fire damage"."""
    plain = _plain(text)
    _refuse_spreadsheet_accidents(where, "damage", text, plain)
    # "2-6" is a range to some, and 2d-6 to players of The Fantasy Trip.
    if re.match(r"\d+ ?[-+] ?\d+( [a-z]+)?$", plain):
        raise bad_file(where, f"the damage {quoted(text)} names no dice. Write them out, as in 1d6+2 or 2d-1.")
    plain = re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", plain)
    plain = _AVERAGE.sub(r"\1", plain)
    if re.search(r"\d, ?\d", plain):
        raise bad_file(where, f"the damage {quoted(text)} may be a sum or a choice. Join it with +, or use two rows.")
    plain = re.sub(r" damage\b|\.$", "", plain)
    plain = re.sub(r"\(([a-z ]+)\)", r" \1", plain)
    # A type in its own column belongs to a formula that ends without one.
    if kind and not re.search(r"[a-z]{2}$", plain):
        plain += f" {kind.lower()}"
    return read_formula(where, plain)


def weapon_kind(where: str, text: str) -> TftWeaponKind:
    kind = _KINDS.get(re.sub(r"[\W_]+|weapon", "", text.lower()))
    if not kind:
        raise bad_file(where, f"the kind is {quoted(text)}. Write melee, thrown, missile, spell or missile spell.")
    return kind


def _refuse_spreadsheet_accidents(where: str, column: str, text: str, plain: str) -> None:
    if _DATE.fullmatch(plain):
        cause = "which looks like a date that a spreadsheet made of it"
    elif plain.startswith(("#", "err:")):
        cause = "which is a spreadsheet's error"
    else:
        return
    raise bad_file(where, f"the {column} is {quoted(text)}, {cause}. Format the column as text, and type it again.")
