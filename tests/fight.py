"""Shorthand for staging a fight at the first table, whose sample figures are there to use."""

SHIELD = {"name": "Shield", "kind": "shield"}


def d20(ac, **sheet):
    return {"type": "defense", "ac": ac, **sheet}


def tft(st=12, dx=12, **sheet):
    return {"type": "split", "st": st, "dx": dx, "attacks": [{"name": "Sword", "damage": "2d"}], **sheet}


class Fight:
    def __init__(self, service, gm):
        self.service, self.gm, self.dice = service, gm, service.dice

    def id(self, name):
        return self.gm.figure(name)["id"]

    async def seat(self, name, sheet):
        seat = (await self.gm.do("add_seat", name=name))["seat"]
        await self.gm.do("add_figures", name=name, sheet=sheet, owner=seat)
        return seat

    async def player(self, name, sheet=None):
        """Connects a sample player, or a new one with this sheet."""
        if sheet:
            await self.seat(name, sheet)
        return await self.service.seat(name)

    def defense(self, defender, attacker="Goblin", weapon="Scimitar", terms=(), **fields):
        return self._declaration("defense", attacker, defender, weapon, terms, fields)

    def split(self, attacker, defender, weapon="Sword", terms=(), **fields):
        return self._declaration("split", attacker, defender, weapon, terms, fields)

    def _declaration(self, rule, attacker, defender, weapon, terms, fields):
        parties = {"attacker": {"figure": self.id(attacker)}, "defender": defender and {"figure": self.id(defender)}}
        return {**parties, "weapon": weapon, "terms": {"type": rule, **dict(terms)}, **fields}

    async def declare(self, *attacks, by=None):
        return (await (by or self.gm).do("declare", attacks=attacks))["attacks"]

    async def rules(self, **rules):
        await self.gm.do("edit_table", rules=rules)

    async def attack(self, number, seen_by=None):
        client = seen_by or self.gm
        await client.sync()
        return client.attacks[number]

    async def results(self, *numbers):
        """Each one's result, or its state where it is not resolved."""
        attacks = [await self.attack(number) for number in numbers]
        return [attack["verdict"]["result"] if attack["state"] == "resolved" else attack["state"] for attack in attacks]

    async def figure(self, name):
        await self.gm.sync()
        return self.gm.figure(name)

    async def condition(self, name):
        return (await self.figure(name))["condition"]


def faces(attack, *purposes):
    return [die["face"] for die in attack["dice"] if die["purpose"] in (purposes or ("attacker", "defender", "reroll"))]
