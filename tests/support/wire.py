"""Checks what the bot sends against Discord's limits and, if one is named, its OpenAPI spec."""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

COMPONENTS_V2 = 1 << 15
ROW, BUTTON, SELECT, TEXT, LABEL = 1, 2, 3, 10, 18
_FIELD_LIMITS = {"custom_id": 100, "label": 80, "placeholder": 150}
_KINDS = ("type", "style", "flags")
_valid_shapes = set()


def length(text):
    return len(text.encode("utf-16-le")) // 2


_MESSAGE_MENU = 3


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component[key] for key in ("component", "accessory") if key in component])


def check_components(top, is_v2):
    every = list(walk(top))
    ids = [component["custom_id"] for component in every if "custom_id" in component]
    assert len(ids) == len(set(ids)), f"custom ids repeat: {ids}"
    assert len(every) <= 40 if is_v2 else len(top) <= 5
    assert sum(length(c["content"]) for c in every if c["type"] == TEXT) <= 4000
    for component in every:
        for field, limit in _FIELD_LIMITS.items():
            assert length(component.get(field) or "") <= limit, component
        if component["type"] == ROW:
            kinds = [child["type"] for child in component["components"]]
            assert len(kinds) == 1 or (set(kinds) == {BUTTON} and len(kinds) <= 5)
        if component["type"] == LABEL:
            assert length(component["label"]) <= 45
        if component["type"] == SELECT:
            values = [option["value"] for option in component["options"]]
            assert 1 <= len(set(values)) == len(values) <= 25
            for option in component["options"]:
                texts = (option["label"], option["value"], option.get("description") or "")
                assert max(map(length, texts)) <= 100


def _check_message(message):
    is_v2 = bool(message.get("flags", 0) & COMPONENTS_V2)
    assert length(message.get("content") or "") <= 2000
    assert not (is_v2 and (message.get("content") or message.get("embeds")))
    assert re.fullmatch("(?!.*(clyde|discord)).{1,80}", message.get("username", "bot"), re.I)
    assert len(message.get("nonce") or "") <= 25
    assert message["allowed_mentions"]["parse"] == [], "only listed ids may be pinged"
    check_components(message.get("components") or [], is_v2)


def _command_size(command):
    if command.get("type") == _MESSAGE_MENU and "options" not in command and "contexts" in command:
        assert not command.get("description")
        assert 1 <= len(command["name"]) <= 32
        return len(command["name"])
    assert re.fullmatch(r"[a-z0-9_'-]{1,32}", command["name"])
    assert 2 <= len(command["description"]) <= 100, f"{command['name']} needs a description"
    options, choices = command.get("options", []), command.get("choices", [])
    assert len(options) <= 25
    assert len(choices) <= 25
    own = len(command["name"]) + len(command["description"])
    own += sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
    return own + sum(map(_command_size, options))


def check_limits(path, body):
    if path.endswith("/commands"):
        assert len(body) <= 100
        assert sum(each["type"] == _MESSAGE_MENU for each in body) <= 5
        assert max(map(_command_size, body)) <= 8000
    elif re.search(r"(/webhooks|/users/@me/channels|/permissions/\d+)$", path):
        assert not re.search("clyde|discord", body.get("name", ""), re.IGNORECASE)
    elif not path.endswith("/callback"):
        _check_message(body)
    elif body["type"] in (4, 7):
        _check_message(body["data"])
    elif body["type"] == 8:
        choices = body["data"]["choices"]
        assert len(choices) <= 25
        assert all(0 < length(c["name"]) <= 100 and length(c["value"]) <= 100 for c in choices)
    elif body["type"] == 9:
        assert length(body["data"]["title"]) <= 45
        assert length(body["data"]["custom_id"]) <= 100
        check_components(body["data"]["components"], is_v2=False)


@cache
def _spec():
    if not (named := os.environ.get("DISCORD_OPENAPI")):
        return None
    spec = json.loads(Path(named).read_text(encoding="utf-8"))
    # discord.py sends some ids as integers.
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return spec


@cache
def _validator(method, template):
    operation = _spec()["paths"][template][method.lower()]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": _spec()["components"]})


@cache
def _validate(method, template, body):
    _validator(method, template).validate(json.loads(body))


def _template(path):
    fitting = [t for t in _spec()["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", t), path)]
    return min(fitting, key=lambda template: template.count("{"))


def _check_spec(method, path, body):
    _validate(method, _template(path), json.dumps(body))


def check_request(method, path, body, check_spec=_check_spec):
    if body is None:
        return
    check_limits(path, body)
    if _spec():
        check_spec(method, path, body)


def _shape(value):
    """All but the words, numbers and ids, and the order and number of things that are alike."""
    if isinstance(value, dict):
        return frozenset((k, v if k in _KINDS else _shape(v)) for k, v in value.items())
    return frozenset(map(_shape, value)) if isinstance(value, list) else type(value)


def _check_spec_if_new_shape(method, path, body):
    route = re.sub(r"\d+", "0", path)
    if (shape := (method, route, _shape(body))) not in _valid_shapes:
        _check_spec(method, path, body)
        _valid_shapes.add(shape)


def check_request_by_shape(method, path, body):
    """For thousands of requests: the limits for each, but the slow spec once for each shape."""
    check_request(method, path, body, _check_spec_if_new_shape)
