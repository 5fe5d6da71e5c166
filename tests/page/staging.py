"""A fight in mid-round, for the checks and the pictures that need something on every view."""

from tests.client import throws


async def stage_fight(fight):
    """Edward has dodged the armor. A volley is half rolled: Mira is offered Shield, and Edward owes two dice."""
    gm = fight.gm
    await fight.rules(deadline_seconds=120, reaction_seconds=120)
    await gm.do("edit_table", name="The Sunken Keep")
    await gm.do("add_figures", name="Goblin", sheet=gm.figure("Goblin")["sheet"], count=5)
    edward, mira = await fight.player("Edward"), await fight.player("Mira")
    await fight.declare(*[fight.defense("Edward", damage="")] * 6)
    await edward.roll(8, 3, 14, 14, 19, 6)
    await fight.declare(fight.split("Bandit", "Brakka", "Shortsword"))
    await gm.do("answer", throws=throws(gm.prompts[gm.seat_named("Brakka")["id"]]))
    await fight.declare(
        fight.defense("Edward", "Animated armor", "Slam"),
        fight.defense("Mira", "Goblin 2", "Shortbow"),
        fight.defense("Edward", "Ogre", "Greatclub", {"advantage": True}),
        fight.defense("Edward", "Goblin 3"),
    )
    await edward.roll(11)
    await mira.roll(8)
