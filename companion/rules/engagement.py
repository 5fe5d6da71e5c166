"""Who attacks whom with what: all that a game needs to fill in terms and work out effects."""

from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct, structs

from companion.rules.vitals import Fighter
from protocol.house import HouseRules

Fields = TypeVar("Fields", bound=Struct)


@dataclass(frozen=True, slots=True)
class Engagement:
    """A side that is only a name has no figure. An attack that is not `opposed` is against Fate."""

    house: HouseRules
    attacker: Fighter | None = None
    defender: Fighter | None = None
    weapon: str | None = None
    opposed: bool = True


def overlaid(base: Fields, changes: Struct) -> Fields:
    """`base`, with each field that `changes` gives. None means not given."""
    return structs.replace(
        base, **{name: value for name, value in structs.asdict(changes).items() if value is not None}
    )
