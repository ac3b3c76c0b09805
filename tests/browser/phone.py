"""The demo in Chromium at a phone's width, used the way that a newcomer would."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
# Chromium would otherwise call home.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# `heropool demo`, with seeded dice so that a fight goes the same way each time.
_SEEDED = """
import asyncio, random, sys, types
from bot.cli import _until_stopped
from bot.demo.running import run_demo
faces = random.Random(int(sys.argv[2]))
dice = types.SimpleNamespace(roll=lambda sides: faces.randint(1, sides))
if sys.argv[3]:
    from tests.demo import short_adventure
    short_adventure.put_in_place()
asyncio.run(_until_stopped(run_demo(sys.argv[1], dice)))
"""
_COLOURED = ".button:is(.primary, .success):enabled"
# Whether an element is all on screen with nothing over it. One too tall for that must fill the
# screen, from its top or up to its end.
_IN_VIEW = """node => {
  const it = node.getBoundingClientRect();
  const screen = document.getElementById("scroller").getBoundingClientRect();
  const [above, below] = [screen.top - it.top, it.bottom - screen.bottom];
  const middle = (Math.max(it.top, screen.top) + Math.min(it.bottom, screen.bottom)) / 2;
  const onTop = node.contains(document.elementFromPoint(it.left + it.width / 2, middle));
  const fills = Math.abs(above) <= 1 || Math.abs(below) <= 1;
  return onTop && (it.height > screen.height ? fills : above <= 1 && below <= 1);
}"""

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    assert found, "These tests need chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=_QUIET)


@contextmanager
def demo(game="heavy-ordnance", seed=1, is_short=False):
    """Gives its address. It must stop cleanly, having logged nothing.

    With `is_short`, the adventure is that of `tests/demo/short_adventure.py`.
    """
    unseen = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "BROWSER": ""}
    with subprocess.Popen(
        [sys.executable, "-c", _SEEDED, game, str(seed), "short" * is_short],
        cwd=ROOT,
        env=os.environ | unseen,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, process.stderr.read()
            yield address[0]
        finally:
            process.terminate()
            _, logged = process.communicate(timeout=30)
    assert (process.returncode, logged) == (0, "")


class Phone:
    """Every tap that the bot answers asserts that the answer, or a new scene's start, is in view.

    It opens where the page does. `begin` starts the adventure, `to_the_gms_table` leaves it, and
    `move` and `play_until` play either.
    """

    def __init__(self, browser, address, **options):
        screen = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
        self.page = page = browser.new_context(**screen | options).new_page()
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_blocked)
        self.messages, self.answer = page.locator("article"), page.locator("article.answer")
        self.bar, self.sheet = page.locator("#awaited"), page.locator("#sheet")
        self.notice, self.line = page.locator("#notice"), page.locator("#line")
        self.seat = page.locator("#seats [aria-pressed=true] b")
        self.other_table = page.locator("#other-table")
        # The titles of the scenes that have been read out, as the server tells the page.
        self.scenes = []
        self._unread, self._entries = [], set()
        page.on("response", self._note_scenes)
        page.goto(address)
        self.until_open()

    def _note_blocked(self, logged):
        if "Content Security Policy" in logged.text:
            self.errors.append(logged.text)

    def _note_scenes(self, response):
        if "/api/act" in response.url:
            self._unread.append(response)

    def _new_scenes(self):
        responses, self._unread = self._unread, []
        found = {e["entry"]: e for each in responses for e in each.json().get("scenes", ())}
        new = [scene for entry, scene in found.items() if entry not in self._entries]
        self._entries |= found.keys()
        self.scenes += [each["title"] for each in new]
        return new

    def until_open(self):
        expect(self.messages.last).to_be_visible()
        self.until_idle()
        self._new_scenes()

    def until_idle(self):
        expect(self.page.locator("body")).to_have_attribute("aria-busy", "false")
        self.page.evaluate(
            """async () => {
              await Promise.all([...document.images].map((each) => each.decode()));
              await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            }"""
        )

    def sees(self, element):
        return element.evaluate(_IN_VIEW)

    def answered(self):
        self.until_idle()
        if self.notice.filter(has_text="still at work").is_visible():
            # On a busy machine a job's answer comes late, and takes this notice away.
            expect(self.notice).to_be_hidden()
            self.until_idle()
        assert self.notice.is_hidden(), self.notice.inner_text()
        if new := self._new_scenes():
            message = self.page.locator(f'article[data-id="{new[0]["message"]}"]')
            assert self.sees(message.get_by_text(new[0]["title"]).first), message.inner_text()
        elif not self.sheet.is_visible():
            assert self.answer.count() == 1
            assert self.sees(self.answer), self.answer.inner_text()
        return self.answer

    def press(self, label, on=None):
        """The newest button with this label."""
        (on or self.page.locator("#log")).get_by_role("button", name=label, exact=True).last.tap()
        return self.answered()

    def choose(self, label):
        """In the sheet that is open."""
        self.sheet.get_by_role("option", name=label).first.tap()
        return self.answered()

    def send(self, line):
        self.line.fill(line)
        self.line.press("Enter")
        return self.answered()

    def sit(self, name):
        self.page.locator("#seats").get_by_role("button", name=name).tap()
        self.until_idle()

    def _change_table(self, name):
        if self.other_table.is_visible() and self.other_table.inner_text() == name:
            self.other_table.tap()
            self.until_open()

    def to_the_gms_table(self):
        """Unless it is there already, as in a game with no adventure."""
        self._change_table("GM's table")

    def to_the_adventure(self):
        self._change_table("Adventure")

    def take_a_hero(self, number=0):
        """One of the welcome's, for this seat."""
        self.page.locator('[data-control*=":demo-hero:"]').nth(number).tap()
        return self.answered()

    def begin(self):
        self.take_a_hero()
        return self.press("Begin")

    @property
    def awaited(self):
        """`you`, `other`, `nobody`, or `open` for what waits on no one, such as Begin."""
        return self.bar.get_attribute("data-state")

    def move(self):
        """Taps the bar, then follows the coloured buttons while they lead to private screens."""
        self.bar.tap()
        self.until_idle()
        assert self.awaited in ("you", "open")
        for _ in range(8):
            # Passing spares a bidding war. Where nothing is recommended, any choice will do.
            wanted = ('.button:text-is("Pass")', _COLOURED, ".button:enabled")
            button = next(e for e in map(self.answer.locator, wanted) if e.count()).first
            if "private" not in self.answer.get_attribute("class"):
                assert self.sees(button), self.answer.inner_text()
            button.tap()
            self.answered()
            if self.sheet.is_visible():
                self.sheet.get_by_role("button", name="Submit").tap()
                self.answered()
            leads_on = self.page.locator(f"article.answer.private {_COLOURED}").count()
            if self.awaited != "you" or not leads_on:
                return
        raise AssertionError(f"The buttons go round in a circle:\n{self.answer.inner_text()}")

    def play_until(self, words=None, most_moves=40):
        """Until a message has them, nobody is awaited, or the adventure is over."""
        for _ in range(most_moves):
            is_over = self.awaited == "nobody" or "The end" in self.bar.inner_text()
            if is_over or (words and self.messages.filter(has_text=words).count()):
                return
            self.move()
        raise AssertionError(f"Play never got there:\n{self.messages.last.inner_text()}")
