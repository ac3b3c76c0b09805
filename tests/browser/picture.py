"""Takes the README's picture: `python -m tests.browser.picture FILE [SEED]`."""

import re
import sys
from io import BytesIO

from PIL import Image

from tests.browser.phone import Phone, chromium, demo

# Enough for a tracker card with its map.
_TALL = {"width": 390, "height": 1020}


def take(file, seed=2):
    with chromium() as browser, demo(seed=seed) as address:
        phone = Phone(browser, address, device_scale_factor=2, color_scheme="dark", viewport=_TALL)
        phone.to_the_gms_table()
        phone.press("Start a fight")
        phone.play_until(re.compile("round 2 · bid", re.IGNORECASE))
        phone.sit("Player 1")
        picture = Image.open(BytesIO(phone.page.screenshot()))
    picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(file, optimize=True)


if __name__ == "__main__":
    take(*sys.argv[1:])
