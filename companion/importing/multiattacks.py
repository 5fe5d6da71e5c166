"""Turns a monster's Multiattack into plain lists of blows, one list for each of its options."""

import re
from collections import Counter
from collections.abc import Iterator

from companion.importing.monster_format import Action, Step
from companion.importing.roster import Roster, quoted, read_name, tidy, too_large
from protocol import limits
from protocol.sheets import D20Weapon, Multiattack


def read_multiattacks(name: str, actions: list[Action], attacks: list[D20Weapon], roster: Roster) -> list[Multiattack]:
    # None stands for an action that is no attack, such as a breath. An exact name wins over a loose one.
    known: dict[str, str | None] = {_loosely(attack.name): attack.name for attack in reversed(attacks)}
    known |= {tidy(action.name): None for action in actions}
    known |= {attack.name: attack.name for attack in attacks}
    found: list[Multiattack] = []
    for action in actions:
        options = _options(name, action, roster)
        if len(options) + len(found) > limits.WEAPONS:
            raise too_large(name, f"a figure may have {limits.WEAPONS} multiattacks at most. Remove some options.")
        notes: dict[str, None] = {}
        volleys = dict.fromkeys(_blows(name, steps, known, notes) for steps in options)
        for note in notes:
            roster.warn(name, note)
        # A single blow is the plain attack, which the sheet has already: keep it only for want of others.
        kept = [blows for blows in volleys if len(blows) > 1] or [blows for blows in volleys if blows]
        for blows in kept:
            label = read_name(name, action.name) if len(kept) == 1 else _label(blows)
            if any(label.casefold() == earlier.name.casefold() for earlier in found):
                label = f"Multiattack {len(found) + 1}"
            found.append(Multiattack(label, list(blows)))
    return found


def _options(name: str, action: Action, roster: Roster) -> list[list[Step]]:
    always = action.actions or []
    if action.action_options:
        if action.action_options.choose != 1:
            roster.warn(name, f"{quoted(action.name)} combines several options; each was taken alone.")
        return [[*always, option] for option in action.action_options.choice.options[: limits.WEAPONS + 1]]
    if not always and action.name.lower().startswith("multiattack"):
        roster.warn(name, f"left out {quoted(action.name)}, which lists no actions.")
    return [always] if always else []


def _blows(name: str, steps: list[Step], known: dict[str, str | None], notes: dict[str, None]) -> tuple[str, ...]:
    blows: list[str] = []
    for step in _flattened(steps):
        action = tidy(step.action_name or "")
        key = action if action in known else _loosely(action)
        if key not in known:
            notes[f"its multiattack names {quoted(action)}, which is none of its actions; left that out."] = None
        elif attack := known[key]:
            if attack != action:
                notes[f"its multiattack names {quoted(action)}; took {quoted(attack)}."] = None
            count = _count(step, notes)
            if len(blows) + count > limits.WEAPONS:
                raise too_large(name, f"a multiattack may have {limits.WEAPONS} blows at most. Lower its counts.")
            blows += [attack] * count
    return tuple(blows)


def _flattened(steps: list[Step]) -> Iterator[Step]:
    pending = steps[::-1]
    while pending:
        step = pending.pop()
        if step.items is None:
            yield step
        else:
            pending += step.items[::-1]


def _count(step: Step, notes: dict[str, None]) -> int:
    text = tidy(str(1 if step.count is None else step.count))
    if whole := re.fullmatch(r"(\d{1,9})(\.0+)?", text):
        return int(whole[1])
    if dice := re.fullmatch(r"(\d{1,2})d(\d{1,2})", text):
        count = int(dice[1]) * (int(dice[2]) + 1) // 2
    else:
        # A hydra starts with five heads.
        count = 5 if "head" in text.lower() else 2
    notes[f"its multiattack has {quoted(text)} blows of {quoted(step.action_name or '')}; took {count}."] = None
    return count


def _loosely(name: str) -> str:
    """One key for "Claw", "claws" and "Claw (Beast Form Only)"."""
    return name.partition("(")[0].strip().casefold().removesuffix("s")


def _label(blows: tuple[str, ...]) -> str:
    counted = ", ".join(attack if count == 1 else f"{attack} ×{count}" for attack, count in Counter(blows).items())
    return f"Multiattack: {counted}"[: limits.NAME_LENGTH].rstrip()
