"""Dice as both rules see them: which are needed, how a typed one reads, and how sums fall."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate

from msgspec import Struct

from protocol.errors import Refusal
from protocol.outcomes import Purpose, Result, Side

Thrown = Mapping[Purpose, list[int]]
Odds = dict[Result, Fraction]

HITS: frozenset[Result] = frozenset(
    {"hit", "critical_hit", "triple", "double", "automatic_hit", "success", "automatic_success"}
)


class Need(Struct, frozen=True):
    """One die that a roll calls for. With no `side`, the service throws it."""

    purpose: Purpose
    sides: int
    side: Side | None = None


def read_faces(needs: list[Need], faces: list[int]) -> list[int]:
    """What these faces count for. A d10 shows 0 or 10, which is 0 to a split roll's attacker and 10 to all others."""
    if len(faces) != len(needs):
        wanted = ", ".join(f"d{need.sides}" for need in needs) or "no dice"
        raise Refusal("bad_faces", f"This roll takes {wanted}, but {len(faces)} came. Give one number for each die.")
    return [_read_face(need, face) for need, face in zip(needs, faces, strict=True)]


def _read_face(need: Need, face: int) -> int:
    if need.sides == 10 and face in (0, 10):
        return 0 if need.purpose == "attacker" else 10
    if not 1 <= face <= need.sides:
        raise Refusal("bad_faces", f"A d{need.sides} cannot show {face}. Give a number from 1 to {need.sides}.")
    return face


def sums(dice: Iterable[int]) -> Counter[int]:
    """The ways to throw each total. A die with negative sides is taken away."""
    lowest, ways = 0, [1]
    for sides in dice:
        lowest += min(sides, 1)
        # Each new count is the sum of a window of the old ones, as wide as the die.
        running = list(accumulate([0] * abs(sides) + ways + [0] * (abs(sides) - 1)))
        ways = [upto - before for before, upto in zip(running, running[abs(sides) :], strict=False)]
    return Counter(dict(enumerate(ways, lowest)))


def odds_from(ways: Counter[Result]) -> Odds:
    everything = ways.total()
    return {result: Fraction(count, everything) for result, count in ways.items() if count}


def hit_chance(odds: Odds) -> Fraction:
    return sum((chance for result, chance in odds.items() if result in HITS), Fraction(0))


def as_text(chance: Fraction) -> str:
    """Always with a denominator, so that a client reads 0 and 1 like any other chance."""
    return f"{chance.numerator}/{chance.denominator}"
