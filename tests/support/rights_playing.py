"""The rights walk's steps for playing scenes, with a person and with the bot as GM."""

import json

from tests.support.rights_sending import Press


def _press(walk, route):
    return Press(f"hp:{walk.home}:{route}")


def _store(walk, kind, key, **body):
    walk.database.query(
        "INSERT INTO document (campaign_id, kind, key, revision, body, dormant_for, dormant_name) "
        f"VALUES ({walk.home}, '{kind}', '{key}', 0, '{json.dumps(body)}', 0, '')"
    )


def _change_the_scene(walk, **changes):
    ((key, body),) = walk.documents("running-scene")
    walk.database.query(f"DELETE FROM document WHERE kind = 'running-scene' AND key = '{key}'")
    body["script"] = {"title": "Somewhere"}
    _store(walk, "running-scene", key, **body | changes)


async def _as_earlier_versions_posted(walk):
    gm, channel = walk.gm, walk.channel.id
    _store(walk, "cue", 9001, id=9001, channel=channel, scene="awards")
    await walk.step(gm, "award", _press(walk, "award:9001:0"))
    _store(walk, "cue", 9002, id=9002, channel=channel, scene="ambush")
    await walk.step(walk.ann, "drive", _press(walk, "drive:9002:0"))
    await gm.does("/undo")
    await walk.step(gm, "scene", _press(walk, "scene:awards"))


async def under_a_person(walk):
    gm, ann = walk.gm, walk.ann
    await _as_earlier_versions_posted(walk)
    await gm.walks("scene-award")
    await gm.walks("/adventure", scene="armoury")
    await ann.walks("take", "Take 3-point")
    await ann.walks("kit")
    await gm.walks("scene-next")
    await gm.does("/adventure", scene="ambush")
    await ann.walks("scene-choose", "Stop")
    await gm.does("/undo")
    await gm.walks("scene-now")
    assert (await walk.send(gm, gm.attempt("scene-start"))).is_refusal
    await gm.walks("scene-anyway")
    await gm.does("/undo")
    await gm.does("/adventure", scene="awards")
    await gm.walks("scene-start")
    await gm.does("/undo")
    await gm.does("/adventure", scene="tankbot")
    await ann.walks("scene-roll")


async def under_the_bot(walk):
    """Its owner keeps the settings, and loses every secret."""
    gm, ann = walk.gm, walk.ann
    await gm.does("/adventure", scene="awards")
    await gm.does("/campaign status")
    await gm.walks("gm-to-bot")
    kept = {secret: set(readers) for secret, readers in walk.secrets.items()}
    for readers in walk.secrets.values():
        readers.discard(gm.actor.id)
    for view in ("/turn", "/npc list", "/log recent", "/log export", "/recap"):
        await gm.does(view)
    for secrets in (gm.attempt("/campaign export"), _press(walk, "gm"), _press(walk, "scene-now")):
        await walk.are_refused([(gm, secrets)])
    await gm.does("/campaign settings")
    await walk.step(gm, "setting: with the bot as GM", gm.attempt("setting"))

    await walk.step(ann, "adventures", _press(walk, "adventures"))
    _change_the_scene(walk, stage="next", leads_to="nowhere")
    await ann.does("/turn")
    await ann.walks_once("scene-go-on")
    await ann.walks_once("scene-again")
    _change_the_scene(walk, stage="over")
    walk.database.query("DELETE FROM document WHERE kind IN ('trial', 'vote', 'fight')")
    await ann.does("/turn")
    await ann.walks_once("scene-begin")
    await ann.at(walk.backstage).does("/turn")
    await ann.at(walk.backstage).walks_once("scene-bring")
    await gm.does("/campaign status")
    await gm.walks("gm-back")
    walk.secrets = kept


async def with_a_silent_gm(walk):
    walk.database.query("UPDATE entry SET at = at - 8 * 86400")
    await walk.ann.does("/turn")
    await walk.ann.walks_once("gm-propose")
    await walk.ann.walks_once("gm-stand")
