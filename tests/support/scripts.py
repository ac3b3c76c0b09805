"""Small adventures of the tests' own, put straight on a campaign's shelf."""

import tomllib

from rules.core.scenes.library import PreparedScene
from rules.core.scenes.script import Script


def prepared(text, first_id=900):
    """From TOML with a table for each scene."""
    scenes = tomllib.loads(text).items()
    return [
        PreparedScene(id=first_id + number, name=name, script=Script.model_validate(script))
        for number, (name, script) in enumerate(scenes)
    ]


def put_on(top, text):
    top.state = top.state.changed({(e.kind, e.key): e.model_dump_json() for e in prepared(text)})


def put_in(world, text):
    for each in prepared(text):
        body = each.model_dump_json().replace("'", "''")
        world.query(
            "INSERT INTO document "
            "(campaign_id, kind, key, revision, body, dormant_for, dormant_name) "
            f"VALUES (1, 'scene', '{each.key}', 0, '{body}', 0, 'scene')"
        )
