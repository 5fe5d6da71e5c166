"""Finds the table in a CSV file: its separator, its header, and its rows as a spreadsheet numbers them."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from companion.importing.columns import EXPECTED, Header, column_for, game_of, lacking, letter, read_header
from companion.importing.roster import Roster, bad_file, quoted, tidy, too_large
from protocol import limits
from protocol.errors import Refusal

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(\r\n|\r|\n)', re.IGNORECASE)
_TITLE_ROWS = 50
_TITLE_CHARACTERS = 256 * 1024
# A spreadsheet may save every row that it has, however empty.
_MOST_ROWS = 2**20
_MOST_FILLED_ROWS = limits.IMPORTED_FIGURES * (limits.WEAPONS + 2)
_MOST_COLUMNS = 256
_QUOTE_IT = "If a value holds the separator, put it in double quotes."


class Row(NamedTuple):
    """`cells` ends with the last filled one. `width` counts the empty ones after it too."""

    number: int
    cells: list[str]
    width: int

    @property
    def where(self) -> str:
        return f"Row {self.number}"

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Grid:
    def __init__(self, text: str, roster: Roster) -> None:
        self._roster = roster
        separators = _SEPARATORS
        # Excel obeys this line and does not show it, so it takes no row number.
        if declared := _SEPARATOR_LINE.match(text):
            text, separators = text[declared.end() :], declared[1] + separators
        self._text = text
        self._separator, self._top, self.header = _find_header(text[:_TITLE_CHARACTERS], separators)

    def records(self) -> Iterator[tuple[Row, dict[str, str]]]:
        """Each row of figures, with its text by column."""
        places = self.header.places
        read = set(places.values())
        unread = {place for place, cell in enumerate(self.header.cells) if cell} - read
        for place in sorted(unread):
            heading = quoted(self.header.cells[place])
            self._roster.warn(f"Column {letter(place)}", f"left out {heading}, which is no heading that we know.")
        widths = set()
        for row in _rows(self._text, self._separator, strict=True):
            record = {column: row.cell(place) for column, place in places.items()}
            if row.number < self._top.number:
                self._check_title(row, record)
            elif not self._is_header(row, record) and not _is_decoration(row):
                widths.add(row.width)
                self._check_width(row, uneven=bool(unread) and self._top.width in widths)
                for place, cell in enumerate(row.cells):
                    if cell and place not in read and place not in unread:
                        unread.add(place)
                        self._roster.warn(f"Column {letter(place)}", "left out, as it has no heading.")
                yield row, record

    def _check_title(self, row: Row, record: dict[str, str]) -> None:
        name, *numbers = (record[column] for column in self.header.required)
        if len(row.cells) >= len(self.header.places) and name and all(re.fullmatch(r"\d\d?", n) for n in numbers):
            raise bad_file(row.where, f"this figure is above the headings. Move row {self._top.number} to the top.")

    def _is_header(self, row: Row, record: dict[str, str]) -> bool:
        game = self.header.game
        if all(column_for(game, cell) == column for column, cell in record.items()):
            return True
        if not record[self.header.required[1]][:1].isdigit() and game_of(row.cells):
            raise bad_file(row.where, "a second table starts here, with other columns. Give it its own file.")
        return False

    def _check_width(self, row: Row, uneven: bool) -> None:
        # A separator at the end of each row is harmless. On only some, it may have pushed a value out of sight.
        if len(row.cells) > self._top.width or (uneven and row.width > self._top.width == len(row.cells)):
            raise bad_file(row.where, f"it has {row.width} cells under {self._top.width} headings. {_QUOTE_IT}")


def _is_decoration(row: Row) -> bool:
    """A ruled line under the headings, or a comment."""
    return row.cells[0].startswith("# ") or not "".join(row.cells).strip("-=:+ ")


def _find_header(start: str, separators: str) -> tuple[str, Row, Header]:
    candidates = []
    for separator in separators:
        # What cannot be read with the wrong separator is no fault. The full reading reports true ones.
        with suppress(Refusal):
            for row in islice(_rows(start, separator, strict=False), _TITLE_ROWS):
                candidates.append((separator, row))
    for separator, row in candidates:
        if game := game_of(row.cells):
            return separator, row, read_header(row.where, game, row.cells)
    closest = max((row for _, row in candidates), key=lambda row: lacking(row.cells)[0], default=None)
    if closest and lacking(closest.cells)[0] > 1:
        missing = " or ".join(f'"{column}"' for column in lacking(closest.cells)[1])
        raise bad_file(closest.where, f"no column is headed {missing}. Add or rename one: {EXPECTED}")
    raise bad_file("Row 1", f"no headings were found. Start with a row of them, separated by commas: {EXPECTED}")


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    """The rows that hold anything."""
    # People who line columns up leave spaces after a closing quote, which strict reading would refuse.
    text = re.sub(rf'" ++(?=[{re.escape(separator)}\r\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    number = filled = 0
    try:
        for number, cells in enumerate(reader, 1):
            if number > _MOST_ROWS or filled > _MOST_FILLED_ROWS:
                raise too_large(f"Row {number}", "the file has too many rows. Split it.")
            if not any(cells):
                continue
            filled += 1
            if len(cells) > _MOST_COLUMNS and any(islice(cells, _MOST_COLUMNS, None)):
                raise too_large(f"Row {number}", f"it has over {_MOST_COLUMNS} columns. Remove those that are unused.")
            tidied = [cell and tidy(cell) for cell in cells[:_MOST_COLUMNS]]
            while tidied and not tidied[-1]:
                tidied.pop()
            if tidied:
                yield Row(number, tidied, len(cells))
    except csv.Error:
        message = 'a quote is left open or misplaced, or a cell is too long. Write a quote in a value as "Big ""Al""".'
        raise bad_file(f"Row {number + 1}", message) from None
