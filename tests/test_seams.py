"""Some questions have one answer, so that a feature can change it in one place."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def source():
    files = (file for top in ("bot", "cogs", "rules") for file in (ROOT / top).rglob("*.py"))
    return {
        file.relative_to(ROOT).as_posix(): list(ast.walk(ast.parse(file.read_bytes())))
        for file in files
    }


def compares(node, *attributes):
    """Whether it has one of them right beside `==`, `!=` or `in`."""
    sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
    beside = [part for side in sides for part in getattr(side, "elts", [side])]
    return any(isinstance(each, ast.Attribute) and each.attr in attributes for each in beside)


def files_that(source, does):
    return {file for file, nodes in source.items() if any(map(does, nodes))}


def test_only_the_table_says_who_is_gm(source):
    # The query only lists campaigns to choose from. Each one's table is then asked.
    assert files_that(source, lambda node: compares(node, "gm", "gm_id")) == {
        "rules/core/table.py",
        "bot/store/queries/campaigns.py",
    }


def test_nothing_tells_sides_apart_by_who_is_an_npc(source):
    assert files_that(source, lambda node: compares(node, "is_npc")) == set()


def test_only_visibility_says_who_is_hidden(source):
    def asks(node):
        reads = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)
        # A move's option and an event's field have the same name.
        return reads and node.attr == "hidden" and ast.unparse(node.value) not in ("self", "event")

    # An import checks that the flag is only on NPCs.
    assert files_that(source, asks) == {
        "rules/core/visibility.py",
        "rules/core/transfer/campaigns.py",
    }
