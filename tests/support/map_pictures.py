"""Views to draw, and reading what was drawn."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from rules.core.maps.view import Token, View
from rules.geometry.squares import Square, as_bits, box


def webp(picture):
    """Without loss, so that a change to one part leaves the rest as it was."""
    picture.save(file := BytesIO(), "WEBP", lossless=True, method=0, quality=0)
    return file.getvalue()


def noise(rng, width, height):
    return Image.frombytes("RGB", (width, height), rng.randbytes(3 * width * height))


def read(data):
    return Image.open(BytesIO(data)).convert("RGB")


def block(first, last):
    return as_bits(box(Square.named(first), Square.named(last)))


def token(number, square, side="ally", **more):
    return replace(Token(number, "Someone", f"S{number}", Square.named(square), side), **more)


def open_ground(width, height, *tokens, **more):
    everywhere = block("A1", Square(width - 1, height - 1).name)
    bare = View("", width, height, 2, "", everywhere, everywhere, 0, (), (), (), (), tokens, ())
    return replace(bare, **more)
