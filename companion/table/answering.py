"""A seat's answers to its prompt: dice, and reactions."""

from msgspec.structs import replace

from companion.table import reactions, throwing
from companion.table.play import Play
from companion.table.records import Attack
from protocol.commands import Answer, React
from protocol.errors import Refusal
from protocol.outcomes import Side
from protocol.replies import Done


def answer(play: Play, command: Answer) -> Done:
    taken, skipped = [], []
    for throw in command.throws:
        attack = play.table.attacks.get(throw.attack)
        if attack:
            _check_own(play, attack, throw.side)
        if not attack or attack.revision != throw.revision or throw.side not in attack.waiting_for():
            skipped.append(throw.attack)
            continue
        how, name = throwing.manner(play, attack.seat_of(throw.side), typed=throw.faces is not None)
        play.table.put(throwing.thrown(play, attack, throw.side, how, name, throw.faces))
        taken.append(attack.id)
    if not taken:
        raise Refusal("stale", "Those dice are in already, or the attack has changed. See the latest result.")
    return Done(attacks=taken, skipped=skipped)


def react(play: Play, command: React) -> Done:
    table = play.table
    attack = table.attack(command.attack)
    _check_own(play, attack, "defender")
    if attack.state != "held" or attack.revision != command.revision:
        raise Refusal("stale", "That hit is no longer waiting for a reaction. The GM can still apply one.")
    if command.reaction is None:
        table.put(replace(attack, declined=True))
        return Done()
    offer = next((offer for offer in reactions.offers(table, attack) if offer.reaction.name == command.reaction), None)
    if offer is None:
        raise Refusal("not_found", f'"{command.reaction}" is not on offer. Choose one that is, or take the hit.')
    figure = table.figure(attack.defending_figure or "")
    table.put(reactions.used(play, attack, offer.reaction, figure, command.faces, interrupt=False))
    return Done()


def _check_own(play: Play, attack: Attack, side: Side) -> None:
    if not play.actor.runs_the_fight and attack.seat_of(side) != play.actor.seat:
        raise Refusal("forbidden", "That roll is somebody else's. Wait for your own prompt.")
