import pytest

from tests.client import NotAdmitted, throws

USERS = [{"key": "u1", "name": "Ann", "online": True}, {"key": "u2", "name": "Bo", "online": False}]


def arrow(key, user="u1"):
    defender = {"key": f"Token.{user}", "name": "Hero", "user": user}
    terms = {"type": "defense", "ac": 15, "bonus": 4}
    return {"attacker": {"name": "Archer"}, "defender": defender, "terms": terms, "key": key}


@pytest.fixture
async def bridge(service):
    client = await service.seat("bridge", origin="https://foundry.test")
    await client.do("attend", users=USERS)
    return client


async def test_a_user_is_relayed_their_own_view_and_has_only_a_players_rights(fight, bridge):
    [number] = await fight.declare(arrow("a") | {"hide_target": True}, by=bridge)
    ann = bridge.users["u1"]
    assert (list(bridge.users), ann.attacks[number]["target"], bridge.public[number]["target"]) == (["u1"], None, None)
    assert await bridge.refusal("cancel", attacks=[number], user="u1") == "forbidden"
    assert await bridge.refusal("get_link", seat=ann.seat, user="u1") == "forbidden"
    assert await bridge.refusal("answer", throws=throws(ann.asks), user="u2") == "forbidden"
    await bridge.do("answer", throws=throws(ann.asks, [10]), user="u1")
    assert (ann.attacks[number]["verdict"]["result"], ann.attacks[number]["dice"][0]["by"]) == ("miss", "Ann")


async def test_an_offline_user_is_waited_for_only_if_they_have_a_phone(fight, bridge, service):
    [first] = await fight.declare(arrow("a", "u2"), by=bridge)
    await (await service.seat("Bo")).close()
    [second] = await fight.declare(arrow("b", "u2"), by=bridge)
    assert [die["how"] for die in bridge.attacks[first]["dice"]] == ["away"]
    assert bridge.attacks[second]["state"] == "waiting"


async def test_attacks_get_no_deadline_until_the_bridge_is_back_and_those_it_gave_up_are_superseded(
    fight, bridge, service
):
    given_up, kept = await fight.declare(arrow("a"), arrow("b"), by=bridge)
    await service.stop()
    await service.start()
    bridge = await service.seat("bridge")
    service.advance(60)
    await bridge.do("attend", users=USERS, gave_up=["a"])
    assert [bridge.attacks[number]["state"] for number in (given_up, kept)] == ["superseded", "waiting"]
    service.advance(30)
    await bridge.sync()
    assert [len(bridge.attacks[number]["dice"]) for number in (given_up, kept)] == [0, 1]


async def test_a_newer_bridge_takes_over_and_one_on_standby_does_not(bridge, service):
    with pytest.raises(NotAdmitted) as refusal:
        await service.seat("bridge", standby=True)
    assert refusal.value.code == "bridge_taken"
    newer = await service.seat("bridge")
    await bridge.until(lambda: bridge.closed_because == "replaced")
    await newer.do("attend", users=USERS)
    assert list(newer.users) == ["u1"]


async def test_a_figure_follows_the_vtts_user_until_the_gm_assigns_it(fight, bridge):
    await fight.declare(arrow("a"), by=bridge)
    edward = bridge.seat_named("Edward")["id"]
    await bridge.do("assign_figure", figure=bridge.figure("Hero")["id"], owner=edward)
    await fight.declare(arrow("b"), by=bridge)
    assert {seat: len(asks) for seat, asks in bridge.prompts.items()} == {edward: 2}
