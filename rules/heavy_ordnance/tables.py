"""Reads the game's data files."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


def load(name: str, shape: type[T]) -> T:
    text = (files("rules.heavy_ordnance") / "data" / f"{name}.toml").read_text(encoding="utf-8")
    return TypeAdapter(shape).validate_python(tomllib.loads(text))
