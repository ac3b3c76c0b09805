"""Decoding an uploaded picture. This runs in a child process, and imports little."""

import math
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from rules.refusal import Refusal

MOST_BYTES = 25 * 2**20
NOT_A_PORTRAIT = "A portrait is a PNG, JPEG, GIF or WebP picture of up to 25 MB. Try another."
NOT_A_PICTURE = "A picture is a PNG, JPEG, GIF or WebP file of up to 25 MB. Try another."
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_PORTRAIT_SIZE, _PICTURE_SIZE, _MAP_SIZE, _SQUARE_SIZE = 256, 1600, 2048, 128
# Under what is see-through in a map, and beyond its edge.
_PAPER = "#e8e4da"
# As decoded: a JPEG is read at an eighth of its size, so any phone's photo is far below this.
_MOST_PIXELS = 50_000_000


def _upright(data: bytes, most_side: int, refusal: str) -> Image.Image:
    """Drawn afresh, which also drops a photo's place and time."""
    # Pillow's own limit goes by the full size, and would refuse a 200-megapixel photo.
    Image.MAX_IMAGE_PIXELS = None
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            image.draft(None, (most_side, most_side))
            if image.width * image.height > _MOST_PIXELS:
                raise Refusal("That picture is over 50 megapixels. Scale it down, or use a JPEG.")
            image.thumbnail((most_side, most_side))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except UnidentifiedImageError:
        raise Refusal(refusal) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(
            "That picture is damaged or cut short. Save it again, or try another."
        ) from None
    upright.info.clear()
    return upright


def scaled(data: bytes, most_side: int = _PICTURE_SIZE, quality: int = 80) -> bytes:
    """As a still WebP."""
    _upright(data, most_side, NOT_A_PICTURE).save(webp := BytesIO(), "WEBP", quality=quality)
    return webp.getvalue()


def portrait(data: bytes) -> tuple[bytes, bytes]:
    """Cut square: a PNG to post, and a small WebP to keep."""
    square = ImageOps.fit(_upright(data, 4 * _PORTRAIT_SIZE, NOT_A_PORTRAIT), (_PORTRAIT_SIZE,) * 2)
    square.save(png := BytesIO(), "PNG")
    return png.getvalue(), scaled(png.getvalue(), _PORTRAIT_SIZE // 2)


def is_a_picture(data: bytes) -> bool:
    """By how it starts, so that a damaged one is refused as that."""
    is_webp = data.startswith(b"RIFF") and data[8:12] == b"WEBP"
    return is_webp or data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"))


def for_a_map(data: bytes, refusal: str) -> Image.Image:
    return _upright(data, _MAP_SIZE, refusal)


def on_squares(image: Image.Image, extent: tuple[float, float], size: tuple[int, int]) -> bytes:
    """Stretched over `extent` squares of a map's `size`, as a WebP that covers the whole map.

    A square is a whole number of pixels, so that the grid can't drift.
    """
    side = min(_MAP_SIZE // max(size), _SQUARE_SIZE, math.ceil(image.width / extent[0]))
    across, down = (max(round(each * side), 1) for each in extent)
    fitted = image.resize((across, down), Image.Resampling.LANCZOS)
    whole = Image.new("RGB", (size[0] * side, size[1] * side), _PAPER)
    whole.paste(fitted, mask=fitted)
    whole.save(webp := BytesIO(), "WEBP", quality=75)
    return webp.getvalue()


def is_sound(data: bytes) -> bool:
    """Whether it is a picture as the bot keeps them."""
    try:
        with Image.open(BytesIO(data), formats=("WEBP",)) as image:
            return max(image.size) <= _MAP_SIZE and bool(image.load())
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
