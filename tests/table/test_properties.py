"""Random play, with commands repeated, reordered and late, deadlines and restarts. The store is real."""

import json
import tempfile
from pathlib import Path

import msgspec
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from companion.server.network import Network
from companion.server.requests import Requests
from companion.server.service import Service
from companion.store.store import Store
from tests.client import Mirror, throws
from tests.fight import SHIELD, d20, tft
from tests.harness import LoadedDice

REACTIONS = [SHIELD, {"name": "Luck", "kind": "reroll"}, {"name": "Parry", "kind": "bonus", "bonus": "1d6"}]
SHEETS = {"Ann": d20(14, hp=25, reactions=REACTIONS), "Bo": d20(12, hp=12), "Cy": tft(st=16), "Di": tft(armor=1)}
VOID = ("cancelled", "superseded", "undone")
picks = st.integers(0, 999)
defense_terms = st.fixed_dictionaries(
    {"type": st.just("defense")},
    optional={
        "advantage": st.booleans(),
        "disadvantage": st.booleans(),
        "cover": st.sampled_from(["none", "half", "total"]),
        "bonus_dice": st.sampled_from(["", "1d4"]),
        "auto_crit": st.booleans(),
    },
)
split_terms = st.fixed_dictionaries(
    {"type": st.just("split")}, optional={"dice": st.integers(2, 5), "d10": st.booleans()}
)


class Listener(Mirror):
    def __init__(self):
        super().__init__()
        self.unchecked, self.users = [], {}

    def send(self, event):
        event = json.loads(msgspec.json.encode(event))
        if event["type"] == "relay":
            self.users.setdefault(event["user"], Listener()).send(event["event"])
        else:
            self.unchecked.append(event)
            self.apply(event)


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.dice, self.now = tempfile.TemporaryDirectory(), LoadedDice(), 10**12
        self.history, self.delayed, self.ended, self.thrown, self.count = [], [], {}, {}, 0
        self.open_store()
        self.tokens, self.listeners, self.sessions = {"gm": self.service.host_token}, {}, {}
        self.join("gm")
        self.figures = {}
        for name, sheet in SHEETS.items():
            seat = self.send("gm", "add_seat", name=name)["seat"]
            [self.figures[name]] = self.send("gm", "add_figures", name=name, sheet=sheet, owner=seat)["figures"]
            self.tokens[name] = self.sessions["gm"].room.table.seats[seat].token
        [self.figures["Lurker"]] = self.send("gm", "add_figures", name="Lurker", sheet=tft(st=30), hidden=True)[
            "figures"
        ]
        self.tokens |= {
            seat: self.sessions["gm"].room.table.seats[seat].token for seat in ("screen", "guest", "bridge")
        }
        for name in list(self.tokens)[1:]:
            self.join(name)
        self.attend(online=True, pick=None)

    def open_store(self):
        self.store = Store(Path(self.folder.name))
        self.store.connection.execute("PRAGMA synchronous = OFF")
        self.service = Service(self.store, lambda: self.now, self.dice)
        self.requests = Requests(self.service, Network(list))

    def teardown(self):
        self.store.close()
        self.folder.cleanup()

    def join(self, name):
        self.listeners[name] = Listener()
        hello = json.dumps({"token": self.tokens[name], "versions": [1]})
        self.sessions[name] = self.service.connect(self.listeners[name], hello, from_another_site=False)

    def deliver(self, name, command):
        self.sessions[name].room.allowances.clear()
        reply = json.loads(self.requests.answer(self.sessions[name], json.dumps(["command", command])))
        assert reply.get("code") not in ("internal", "bad_message", "storage_failed", "id_reused")
        if not command["type"].startswith("get_"):
            self.history.append((name, command, reply))
        return reply

    def send(self, seat, kind, /, late=False, **fields):
        self.count += 1
        command = {"type": kind, "id": str(self.count), **fields}
        return self.delayed.append((seat, command)) if late else self.deliver(seat, command)

    @property
    def gm(self):
        return self.listeners["gm"]

    def some_attack(self, pick):
        recent = list(self.gm.attacks.values())[-6:]
        return recent[pick % len(recent)]

    @rule(
        terms=st.lists(defense_terms, min_size=1, max_size=4),
        defender=st.sampled_from(["Ann", "Ann", "Bo"]),
        secrecy=st.sampled_from([{}, {}, {"hide_target": True}, {"blind": True}]),
    )
    def declare_defenses(self, terms, defender, secrecy):
        parties = {"attacker": {"figure": self.figures["Lurker"]}, "defender": {"figure": self.figures[defender]}}
        attacks = [
            {**parties, "terms": each | {"bonus": 7}, "weapon": "Lurkblade", "damage": "1d8+1", **secrecy}
            for each in terms
        ]
        self.send("gm", "declare", attacks=attacks)

    @rule(terms=split_terms, sides=st.permutations(["Cy", "Di", "Lurker"]), cost=st.sampled_from([0, 0, 2]))
    def declare_split(self, terms, sides, cost):
        attacker, defender = ({"figure": self.figures[name]} for name in sides[:2])
        attack = {"attacker": attacker, "defender": defender, "weapon": "Sword", "terms": terms | {"cost": cost}}
        self.send("gm", "declare", attacks=[attack])

    @rule(terms=defense_terms)
    def declare_from_the_vtt(self, terms):
        parties = {"attacker": {"name": "Orc"}, "defender": {"key": "token", "name": "Eve", "user": "eve"}}
        terms |= {"ac": 15, "bonus": 4, "reactions": [SHIELD]}
        self.send("bridge", "declare", attacks=[{**parties, "terms": terms, "key": f"k{self.count}"}])

    @rule(online=st.booleans(), pick=st.none() | picks)
    def attend(self, online, pick):
        key = pick and self.gm.attacks and self.some_attack(pick)["key"]
        self.listeners["bridge"].users = self.listeners["bridge"].users if online else {}
        self.send(
            "bridge", "attend", users=[{"key": "eve", "name": "Eve", "online": online}], gave_up=[key] if key else []
        )

    @precondition(lambda self: self.gm.prompts)
    @rule(pick=picks, choice=picks, late=st.booleans())
    def answer(self, pick, choice, late):
        seat, asks = list(self.gm.prompts.items())[pick % len(self.gm.prompts)]
        name = self.gm.seats[seat]["name"]
        sender = name if name in SHEETS and choice % 4 else "gm"
        if offered := next((ask for ask in asks if ask["offers"]), None):
            names = [offer["reaction"]["name"] for offer in offered["offers"]] + [None]
            fields = {
                "attack": offered["attack"],
                "revision": offered["revision"],
                "reaction": names[choice % len(names)],
            }
            self.send(sender, "react", late and pick % 2, **fields)
        else:
            self.send(sender, "answer", late and pick % 2, throws=throws(asks[::-1])[: 1 + choice % 5])

    @precondition(lambda self: self.gm.attacks)
    @rule(pick=picks, defense=defense_terms, split=split_terms, late=st.booleans())
    def amend(self, pick, defense, split, late):
        attack = self.some_attack(pick)
        self.send(
            "gm", "amend", late, attack=attack["id"], terms=defense if attack["terms"]["type"] == "defense" else split
        )

    @precondition(lambda self: self.gm.attacks)
    @rule(
        pick=picks,
        kind=st.sampled_from(["undo", "undo", "interrupt", "cancel", "resume", "retarget"]),
        late=st.booleans(),
    )
    def correct(self, pick, kind, late):
        number = self.some_attack(pick)["id"]
        fields = {
            "undo": {"attack": number},
            "interrupt": {"attack": number, "reaction": REACTIONS[pick % 3], "figure": self.figures["Bo"]},
            "retarget": {"attacks": [number], "defender": {"figure": self.figures["Ann"]}},
        }.get(kind, {"attacks": [number]})
        self.send("gm", kind, late and pick % 2, **fields)

    @rule(kind=st.sampled_from(["refresh", "repeat_volley"]))
    def next_round(self, kind):
        self.send("gm", kind)

    @rule(
        name=st.sampled_from(["gm_auto_roll", "paused", "offer_only_if_it_turns", "fatigue_points"]), on=st.booleans()
    )
    def change_a_rule(self, name, on):
        self.send("gm", "edit_table", rules={name: on})

    @precondition(lambda self: self.delayed)
    @rule(pick=picks)
    def arrive_late(self, pick):
        self.deliver(*self.delayed.pop(pick % len(self.delayed)))

    @rule(pick=picks)
    def repeat(self, pick):
        name, command, reply = self.history[-1 - pick % len(self.history)]
        before = self.gm.seq, len(self.dice.rolled)
        assert (self.deliver(name, command), self.gm.seq, len(self.dice.rolled)) == (reply, *before)

    @rule(seconds=st.sampled_from([5, 11, 31]))
    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1000
            self.service.tick()

    @rule()
    def restart(self):
        before = self.sessions["gm"].room.table
        self.store.close()
        self.open_store()
        stored = self.store.load(before.head.id)
        assert (stored.head, stored.seats, stored.figures, stored.attacks) == (
            before.head,
            before.seats,
            before.figures,
            before.attacks,
        )
        for name in self.tokens:
            self.join(name)

    @invariant()
    def each_attack_ends_once_and_keeps_its_dice(self):
        for attack in self.sessions["gm"].room.table.attacks.values():
            if attack.state in VOID or attack.id in self.ended:
                assert self.ended.setdefault(attack.id, attack) == attack
            ending = (attack.id, attack.revision)
            if attack.state == "resolved":
                assert self.ended.setdefault(ending, attack.verdict) == attack.verdict
            dice = [*attack.dice, *attack.sealed, *attack.unused]
            assert all(dice.count(die) >= self.thrown[attack.id].count(die) for die in self.thrown.get(attack.id, []))
            self.thrown[attack.id] = dice

    @invariant()
    def figures_bear_exactly_the_effects_of_the_attacks_that_stand(self):
        table = self.sessions["gm"].room.table
        standing = [
            effect for attack in table.attacks.values() if attack.state not in VOID for effect in attack.effects
        ]
        for figure in table.figures.values():
            condition = figure.condition
            own = [
                effect for effect in standing if effect.figure == figure.id and effect.turn in (None, condition.turn)
            ]
            for kind in ("wounds", "fatigue", "turn_hits"):
                assert getattr(condition, kind) == sum(effect.amount for effect in own if effect.kind == kind)
            assert condition.reaction_spent == any(effect.kind == "reaction" for effect in own)
            assert (condition.shield_from is not None) == any(effect.kind == "shield" for effect in own)

    @invariant()
    def nothing_waits_without_a_reason(self):
        asked = {ask["attack"] for asks in self.gm.prompts.values() for ask in asks if ask["dice"] or ask["offers"]}
        attacks = self.gm.attacks.values()
        assert asked == {attack["id"] for attack in attacks if attack["state"] in ("waiting", "held")}
        for queued in (attack for attack in attacks if attack["state"] == "queued"):
            assert any(
                number < queued["id"] and self.gm.attacks[number]["defender"] == queued["defender"] for number in asked
            )

    @invariant()
    def a_snapshot_equals_the_events_that_led_to_it(self):
        views = [(name, {}, listener) for name, listener in self.listeners.items()]
        views += [("bridge", {"user": user}, listener) for user, listener in self.listeners["bridge"].users.items()]
        for name, speaking_for, mirror in views:
            fresh = Mirror()
            fresh.apply(self.send(name, "get_snapshot", **speaking_for))
            for part in ("seq", "table", "seats", "figures", "prompts"):
                assert getattr(fresh, part) == getattr(mirror, part)
            for part in ("attacks", "public"):
                known, now = getattr(mirror, part), getattr(fresh, part)
                assert all(known.get(number, attack) == attack for number, attack in now.items())
                assert all(number in known for number in now if number > max(now) - 20)

    @invariant()
    def no_seat_is_sent_what_it_may_not_see(self):
        attacks = self.sessions["gm"].room.table.attacks
        for name, listener in [*self.listeners.items(), *self.listeners["bridge"].users.items()]:
            events, listener.unchecked = listener.unchecked, []
            for attack in listener.attacks.values():
                shown = attack["dice"] + attack["unused"]
                assert len(shown) <= len(attacks[attack["id"]].dice + attacks[attack["id"]].unused)
                assert not shown or attack["revision"] or attack["state"] not in ("waiting", "queued")
            for event in events:
                text = json.dumps(event)
                assert not [token for token in self.tokens.values() if token in text]
                if name not in ("gm", "bridge"):
                    assert not [secret for secret in ("Lurk", self.figures["Lurker"], "1d8+1") if secret in text]
                    assert {prompt["seat"] for prompt in event.get("prompts", [])} <= {listener.seat}
                    for attack in event.get("attacks", []):
                        check_public(attack)


def check_public(attack):
    verdicts = [
        verdict for verdict in (attack["verdict"], *(each["verdict"] for each in attack["corrections"])) if verdict
    ]
    if attack["blind"]:
        assert not any((verdicts, attack["dice"], attack["unused"], attack["damage"], attack["effects"]))
    if attack["hide_target"]:
        assert (attack["target"], attack["chance"], '"bonus": 7' in json.dumps(attack)) == (None, None, False)
        assert all((verdict["target"], verdict["margin"], verdict["band"]) == (None,) * 3 for verdict in verdicts)


@pytest.mark.timeout(1800)
def test_random_play(long_run):
    chosen = settings(
        max_examples=600 if long_run else 30,
        stateful_step_count=60,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Play, settings=chosen)
