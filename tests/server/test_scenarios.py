"""What goes wrong at real tables. A goblin is +4 and the base is 11, so its challenge is 15."""

import asyncio
import re

import pytest

from tests.client import throws
from tests.fight import SHIELD, d20, faces, tft

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]


async def five_players(fight):
    return [await fight.player(name, d20(15)) for name in FIVE]


async def test_one_attack_prompts_one_of_five_players_and_nobody_else_may_answer(fight):
    ann, *others = await five_players(fight)
    [number] = await fight.declare(fight.defense("Ann"))
    await asyncio.gather(*(player.sync() for player in (ann, *others)))
    assert [(ask["attack"], ask["dice"], ask["aim"]) for ask in ann.asks] == [(number, [20], "high")]
    assert [player.prompts for player in others] == [{}] * 4
    assert await others[0].refusal("answer", throws=throws(ann.asks)) == "forbidden"
    assert await fight.results(number) == ["waiting"]


@pytest.mark.parametrize("deadline_first", [False, True])
async def test_a_double_tap_the_deadline_and_the_gm_make_one_die_between_them(fight, deadline_first):
    edward, mira = await fight.player("Edward"), await fight.player("Mira")
    [number] = await fight.declare(fight.defense("Edward", damage=""))
    await edward.sync()
    owed = throws(edward.asks)
    racing = [asyncio.ensure_future(client.send("answer", throws=owed)) for client in (edward, edward, fight.gm)]
    if not deadline_first:
        await asyncio.wait(racing, return_when=asyncio.FIRST_COMPLETED)
    fight.service.advance(31)
    replies = await asyncio.gather(*racing)
    assert [reply.get("code") for reply in replies].count("stale") == (3 if deadline_first else 2)
    [(_, face)] = fight.dice.rolled
    assert [faces(await fight.attack(number, client)) for client in (edward, mira, fight.gm)] == [[face]] * 3


async def test_a_locked_phone_finds_its_prompt_or_its_result_on_waking(fight):
    edward = await fight.player("Edward")
    await edward.close()
    [number] = await fight.declare(fight.defense("Edward", damage=""))
    fight.service.advance(25)
    woken = await fight.player("Edward")
    assert (woken.seat, [ask["attack"] for ask in woken.asks]) == (edward.seat, [number])
    await woken.close()
    fight.service.advance(6)
    woken = await fight.player("Edward")
    assert (woken.asks, [die["how"] for die in woken.attacks[number]["dice"]]) == ([], ["deadline"])
    assert len(fight.dice.rolled) == 1


async def test_typed_dice_are_marked_and_impossible_ones_leave_the_prompt_open(fight):
    edward = await fight.player("Edward")
    plain, two_dice = await fight.declare(fight.defense("Edward"), fight.defense("Edward", terms={"advantage": True}))
    await edward.sync()
    for wrong in ([0], [21], [[]], [[14, 14]], [14, 14]):
        assert await edward.refusal("answer", throws=throws(edward.asks, wrong)) == "bad_faces"
    assert len(edward.asks) == 2
    await edward.roll(14)
    assert await fight.results(plain, two_dice) == ["miss", "waiting"]
    assert edward.attacks[plain]["dice"] == [
        {"purpose": "defender", "sides": 20, "face": 14, "how": "typed", "by": "Edward"}
    ]


async def test_ten_attacks_on_five_players_take_one_send_and_one_tap_each(fight):
    players = await five_players(fight)
    numbers = await fight.declare(*(fight.defense(name) for name in FIVE * 2))
    for player in players:
        assert len((await player.roll())["attacks"]) == 2
    attacks = [await fight.attack(number) for number in numbers]
    assert {(attack["state"], attack["volley"]) for attack in attacks} == {("resolved", numbers[0])}
    assert [len(faces(attack)) for attack in attacks] == [1] * 10


async def test_the_gm_types_for_three_players_and_each_row_names_who_and_what(fight):
    await five_players(fight)
    rows = [("Ann", "Goblin", "Scimitar"), ("Bo", "Goblin", "Shortbow"), ("Cy", "Ogre", "Greatclub")]
    numbers = await fight.declare(*(fight.defense(*row) for row in rows))
    asks = [ask for prompt in fight.gm.prompts.values() for ask in prompt]
    await fight.gm.do("answer", throws=throws(asks, [5, 12, 19]))
    attacks = [await fight.attack(number) for number in numbers]
    assert [(each["defender"]["name"], each["attacker"]["name"], each["weapon"]) for each in attacks] == rows
    assert [(each["dice"][0]["face"], each["dice"][0]["how"]) for each in attacks] == [
        (face, "gm_typed") for face in (5, 12, 19)
    ]


async def test_advantage_on_three_players_keeps_each_ones_own_lower_die(fight):
    players = await five_players(fight)
    numbers = await fight.declare(*(fight.defense(name, terms={"advantage": True}) for name in FIVE[:3]))
    for player, dice in zip(players, ([1, 18], [20, 12], [9, 16]), strict=False):
        await player.roll(dice)
    assert await fight.results(*numbers) == ["critical_hit", "miss", "hit"]


@pytest.mark.parametrize(("declines", "results"), [(0, ["miss", "miss"]), (1, ["hit", "miss"])])
async def test_shield_covers_later_attacks_and_never_earlier_ones(fight, declines, results):
    mira = await fight.player("Mira")
    numbers = await fight.declare(fight.defense("Mira"), fight.defense("Mira"))
    await mira.roll(8, 7)
    assert await fight.results(*numbers) == ["held", "queued"]
    for _ in range(declines):
        await mira.react(None)
    await mira.react("Shield")
    assert await fight.results(*numbers) == results
    assert sum(len(fight.gm.attacks[number]["reactions"]) for number in numbers) == 1
    assert (await fight.condition("Mira"))["reaction_spent"]


async def test_disadvantage_added_to_a_critical_hit_keeps_the_die_and_takes_back_the_extra_damage(fight):
    edward = await fight.player("Edward")
    [number] = await fight.declare(fight.defense("Edward"))
    fight.dice.script(3, 6)
    await edward.roll(1)
    assert (await fight.condition("Edward"))["wounds"] == 11
    await fight.gm.do("amend", attack=number, terms={"type": "defense", "disadvantage": True})
    assert faces(await fight.attack(number, edward)) == [1]
    assert edward.asks[0]["dice"] == [20]
    await edward.roll(6)
    attack = await fight.attack(number)
    assert (faces(attack), attack["verdict"]["result"], faces(attack, "damage")) == ([1, 6], "hit", [3])
    assert attack["corrections"][0]["verdict"]["result"] == "critical_hit"
    assert (await fight.condition("Edward"))["wounds"] == 5


async def test_another_players_reroll_turns_the_same_attack_into_a_miss(fight):
    ann = await fight.player("Ann", d20(15, hp=20))
    [number] = await fight.declare(fight.defense("Ann"))
    await ann.roll(3)
    await fight.gm.do("interrupt", attack=number, reaction={"name": "Barbs", "kind": "reroll"}, figure=fight.id("Mira"))
    await ann.roll(15)
    attack = await fight.attack(number)
    assert (list(fight.gm.attacks), faces(attack), attack["verdict"]["result"]) == ([number], [3, 15], "miss")
    assert (await fight.condition("Ann"))["wounds"] == 0
    assert (await fight.condition("Mira"))["reaction_spent"]


@pytest.mark.parametrize("terms", [{"cover": "half"}, {"ac": 21, "cover": "half", "cover_in_ac": "half"}])
async def test_cover_counts_once(fight, terms):
    ann = await fight.player("Ann", d20(19))
    numbers = await fight.declare(*[fight.defense("Ann", terms=terms)] * 2)
    await ann.roll(4, 3)
    assert await fight.results(*numbers) == ["miss", "hit"]


async def test_undoing_twice_brings_back_pools_state_and_reaction_once(fight):
    await fight.rules(offer_only_if_it_turns=False)
    ann = await fight.player("Ann", d20(15, hp=10, reactions=[SHIELD]))
    await fight.gm.do("set_condition", figure=fight.id("Ann"), wounds=4)
    before = await fight.figure("Ann")
    [number] = await fight.declare(fight.defense("Ann", damage="9"))
    await ann.roll(2)
    await ann.react("Shield")
    assert (await fight.figure("Ann"))["status"] == "unconscious"
    await fight.gm.do("undo", attack=number)
    assert await fight.gm.refusal("undo", attack=number) == "wrong_state"
    assert await fight.figure("Ann") == before


async def test_a_figure_that_drops_mid_volley_leaves_its_other_attacks_to_the_gm(fight):
    ann, edward = await fight.player("Ann", d20(15, hp=5)), await fight.player("Edward")
    numbers = await fight.declare(*[fight.defense("Ann", damage="5")] * 4, fight.defense("Edward"))
    await ann.roll(2, 3, 4, 5)
    await edward.roll(19)
    assert await fight.results(*numbers) == ["hit", "suspended", "suspended", "suspended", "miss"]
    assert [fight.gm.attacks[number]["dice"] for number in numbers[1:4]] == [[]] * 3

    [moved] = (await fight.gm.do("retarget", attacks=[numbers[1]], defender={"figure": fight.id("Edward")}))["attacks"]
    await fight.gm.do("resume", attacks=[numbers[2]])
    await fight.gm.do("cancel", attacks=[numbers[3]])
    await edward.roll(9)
    assert await fight.results(*numbers[1:4], moved) == ["cancelled", "hit", "cancelled", "miss"]
    assert (faces(fight.gm.attacks[numbers[2]]), fight.gm.attacks[moved]["terms"]["ac"]) == ([4], 17)


async def test_a_hidden_attacker_and_challenge_are_in_no_byte_sent_to_players_or_screens(fight, service):
    mira, screen = await fight.player("Mira"), await service.seat("screen")
    sheet = d20(12, attacks=[{"name": "Garrote", "bonus": 62, "damage": "1d4"}])
    await fight.gm.do("add_figures", name="Strangler", sheet=sheet, hidden=True)
    [number] = await fight.declare(
        fight.defense("Mira", "Strangler", "Garrote", {"bonus_dice": "1d4"}, hide_target=True)
    )
    fight.dice.script(4)
    await mira.roll(10)
    assert mira.asks[0]["offers"] == [{"reaction": SHIELD | {"bonus": ""}, "turns": None}]
    await mira.react(None)
    await fight.gm.do("amend", attack=number, terms={"type": "defense", "cover": "half"})
    assert (await fight.attack(number))["verdict"]["target"] == 77

    for seat, client in (("Mira", mira), ("screen", screen)):
        for query in ("get_snapshot", "get_log", "get_recap"):
            await client.do(query)
        sent = "".join(client.frames)
        for extension in ("csv", "json", "md"):
            headers = {"Authorization": f"Bearer {service.token(seat)}"}
            sent += await (await service.http.get(f"{service.url}/export/{extension}", headers=headers)).text()
        assert "Mira" in sent
        assert not re.search(r"(?<![\w-])-?(60|62|73|77)(?![\w-])", sent)
        secrets = ["Strangler", "Garrote", fight.id("Strangler"), "solid", "19/20", '"bonus_dice"', '"purpose":"bonus"']
        assert [secret for secret in secrets if secret in sent] == []


async def test_half_of_a_split_roll_reaches_nobody_until_the_other_is_in(fight, service):
    ann, bo = await fight.player("Ann", tft()), await fight.player("Bo", tft())
    watchers = [bo, fight.gm, await service.seat("screen"), await service.seat("bridge")]
    [number] = await fight.declare(fight.split("Ann", "Bo"), by=ann)
    await ann.roll([2, 5])
    for client in watchers:
        await client.do("get_snapshot")
        await client.do("get_log")
        assert client.attacks[number]["waiting_for"] == ["defender"]
        assert '"face"' not in "".join(client.frames)
    await bo.roll(4)
    assert faces(await fight.attack(number, bo)) == [2, 5, 4]
