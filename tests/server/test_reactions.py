import pytest

from tests.fight import SHIELD, d20, faces


@pytest.mark.parametrize(
    ("face", "only_if_it_turns", "state"),
    [(5, True, "held"), (4, True, "hit"), (4, False, "held"), (1, True, "critical_hit"), (10, False, "miss")],
)
async def test_a_hit_is_held_as_the_table_setting_says(fight, face, only_if_it_turns, state):
    mira = await fight.player("Mira")
    await fight.rules(offer_only_if_it_turns=only_if_it_turns)
    [number] = await fight.declare(fight.defense("Mira"))
    await mira.roll(face)
    assert await fight.results(number) == [state]


async def test_a_held_hit_keeps_nobody_else_waiting(fight):
    mira, edward = await fight.player("Mira"), await fight.player("Edward")
    numbers = await fight.declare(fight.defense("Mira"), fight.defense("Edward"))
    await mira.roll(8)
    await edward.roll(2)
    assert await fight.results(*numbers) == ["held", "hit"]


async def test_the_deadline_declines_a_reaction_and_marks_nobody_away(fight):
    mira = await fight.player("Mira")
    [number] = await fight.declare(fight.defense("Mira"))
    await mira.roll(8)
    fight.service.advance(10)
    assert await fight.results(number) == ["hit"]
    assert not fight.gm.seat_named("Mira")["away"]
    assert not (await fight.condition("Mira"))["reaction_spent"]


async def test_shield_lasts_and_the_reaction_stays_spent_until_the_next_round(fight):
    mira = await fight.player("Mira")
    await fight.declare(fight.defense("Mira"))
    await mira.roll(8)
    await mira.react("Shield")
    in_ac = fight.defense("Mira", terms={"ac": 20, "shield_in_ac": True})
    numbers = await fight.declare(fight.defense("Mira"), in_ac, in_ac)
    await mira.roll(5, 5, 4)
    assert await fight.results(*numbers) == ["miss", "miss", "hit"]
    await fight.gm.do("refresh")
    [number] = await fight.declare(fight.defense("Mira"))
    await mira.roll(5)
    assert await fight.results(number) == ["held"]


@pytest.mark.parametrize(
    ("bonus", "typed", "turns", "total"),
    [("3", None, "yes", 16), ("1d8", [1], "maybe", 14), ("1d8", None, "maybe", 19)],
)
async def test_a_flat_or_rolled_bonus_is_added_once(fight, bonus, typed, turns, total):
    ann = await fight.player("Ann", d20(15, reactions=[{"name": "Parry", "kind": "bonus", "bonus": bonus}]))
    first, second = await fight.declare(*[fight.defense("Ann", damage="")] * 2)
    await ann.roll(8, 8)
    assert ann.asks[0]["offers"][0]["turns"] == turns
    fight.dice.script(6)
    await ann.react("Parry", faces=typed)
    assert [(await fight.attack(number))["verdict"]["total"] for number in (first, second)] == [total, 13]


async def test_a_reroll_of_ones_own_asks_for_one_more_die_and_keeps_the_higher(fight):
    ann = await fight.player("Ann", d20(15, reactions=[{"name": "Luck", "kind": "reroll"}]))
    [number] = await fight.declare(fight.defense("Ann"))
    await ann.roll(6)
    await ann.react("Luck")
    await ann.roll(1)
    attack = await fight.attack(number)
    assert (faces(attack), attack["verdict"]["result"]) == ([6, 1], "hit")


async def test_a_shield_that_another_attack_relied_on_stays_spent_until_both_are_undone(fight):
    mira = await fight.player("Mira")
    first, second = await fight.declare(*[fight.defense("Mira")] * 2)
    await mira.roll(8, 7)
    await mira.react("Shield")
    await fight.gm.do("undo", attack=first)
    assert (await fight.condition("Mira"))["reaction_spent"]
    assert (await fight.results(second), fight.gm.attacks[second]["flagged"]) == (["miss"], True)
    await fight.gm.do("undo", attack=second)
    condition = await fight.condition("Mira")
    assert (condition["reaction_spent"], condition["shield_from"]) == (False, None)


async def test_an_amendment_back_and_forth_throws_no_die_twice(fight):
    edward = await fight.player("Edward")
    [number] = await fight.declare(fight.defense("Edward", terms={"advantage": True, "bonus_dice": "1d4"}))
    await edward.roll([19, 2])
    first, thrown = await fight.attack(number), len(fight.dice.rolled)
    await fight.gm.do("amend", attack=number, terms={"type": "defense", "advantage": False, "bonus_dice": ""})
    plain = await fight.attack(number)
    assert (faces(plain), [die["face"] for die in plain["unused"]], plain["damage"]) == ([19], [2], None)
    await fight.gm.do("amend", attack=number, terms={"type": "defense", "advantage": True, "bonus_dice": "1d4"})
    again = await fight.attack(number)
    assert (again["dice"], again["damage"], len(fight.dice.rolled)) == (first["dice"], first["damage"], thrown)


async def test_adamantine_is_remembered_on_the_figure_and_beats_helpless(fight):
    ann = await fight.player("Ann", d20(15, no_crit=True))
    edward = await fight.player("Edward")
    numbers = await fight.declare(*(fight.defense(name, terms={"auto_crit": True}) for name in ("Ann", "Edward")))
    await ann.roll(1)
    await edward.roll(5)
    assert await fight.results(*numbers) == ["hit", "critical_hit"]


async def test_a_second_shield_neither_stacks_nor_ends_the_first_when_undone(fight):
    mira = await fight.player("Mira")
    before, cast_on, after = await fight.declare(*[fight.defense("Mira", damage="")] * 3)
    await mira.roll(2, 8, 2)
    await mira.react("Shield")
    assert await fight.gm.refusal("interrupt", attack=after, reaction=SHIELD) == "wrong_state"
    await fight.gm.do("interrupt", attack=before, reaction=SHIELD)
    await fight.gm.do("undo", attack=before)
    assert (await fight.condition("Mira"))["shield_from"] == cast_on
