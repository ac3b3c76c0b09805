"""The steps of the rights walk for the screens behind My turn and GM tools."""

from tests.support.rights import ANNS, BENS, HIDDEN, NPC, NPCS


async def a_players(walk):
    gm, ann = walk.gm, walk.ann
    await ann.does("/turn")
    await ann.walks("roll-form")
    await ann.walks("rolled", what="1d6")
    await ann.does("sheet")
    await ann.walks("edit-form")
    await ann.walks("edit", field="first aid", value="10")
    for screen in ("more", "characters", "campaign", "log-recent", "log-export", "reminders"):
        await ann.walks(screen)
    await ann.walks("remind-by")
    await ann.walks("zone-form")
    await ann.walks("zone", zone="Lisbon")
    await ann.walks("zone-ask")
    await ann.walks("zone-clock")
    await ann.does("/me timezone", zone="Georgia")
    await ann.walks("zone-pick")
    await ann.walks("gear")
    await ann.walks("gear-form", "Pick up")
    await ann.walks("gear-typed", item="Uzi")
    await ann.walks("hero")
    await ann.walks("improve")
    await ann.walks("away-form")
    await ann.walks("away", until="3 days")
    await ann.does("more")
    await ann.walks("back")

    await gm.does("/combat damage", character=BENS, amount=1, location="left arm")
    await ann.walks("wounds")
    await ann.walks("first-aid")


async def the_gms(walk):
    gm = walk.gm
    await gm.does("gm")
    await gm.does("settings")
    await gm.walks("house-rules")
    await gm.walks("call-form")
    await gm.walks("called", what="rifle", who=ANNS)
    await gm.does("wounds")
    await gm.walks("damage-form")
    await gm.walks("damage", who=BENS, amount="1", location="right arm")
    await gm.walks("doctor")
    await gm.walks("effect-form")
    await gm.walks("effect", who=ANNS, name="Slimed", dice="-1")
    await gm.walks("resting")
    await gm.walks("rest-days")
    await gm.walks("rest-form")
    await gm.walks("rest-typed", rounds="2")
    await gm.does("/combat damage", character=BENS, amount=99, location="torso")
    await gm.does("resting")
    await gm.walks("wake")
    await gm.walks("awards")
    await gm.walks("award-for")
    await gm.walks("award-form")
    await gm.walks("award-typed", who=ANNS)
    await gm.walks("task-form")
    await gm.walks("task-start", name="Climb", what="agility", goal="9")

    await gm.does("campaign")
    await gm.walks("export")
    await gm.walks("rename-form")
    await gm.walks("rename", name="Newtown")
    await gm.walks("pause-form")
    await gm.walks("pause")
    await gm.does("/npc add", template=walk.foe, name="Imp", hidden=True)
    await gm.does("npcs")
    await gm.walks("npc-form")
    await gm.walks("npc-create", name="Ogre", stats="str 4")
    await gm.walks("npc-reveal", "Imp")
    await gm.walks("npc-remove", HIDDEN)


async def in_a_fight(walk):
    gm, ann = walk.gm, walk.ann
    await gm.does("/campaign settings", setting="pace", value="post")
    await gm.does("/combat start", who=f"{ANNS}, {NPCS}")
    await ann.does("act")
    await ann.walks("seal-form")
    await ann.walks("seal", bid="1")
    await ann.does("/declare shoot", target=NPC)
    await gm.does("gm")
    await gm.walks("zone-set-form")
    await gm.walks("zone-set", name="Gym")
    await gm.walks("overruling")
    await gm.walks("overrule-form")
    await gm.walks("overrule", who=ANNS, difficulty="8")
    await gm.does("act")
    await gm.does("act-offer", "Dodge")
    await gm.does("round")
    assert (await walk.send(gm, gm.attempt("resolve"))).is_refusal
    await gm.walks("next-with")
