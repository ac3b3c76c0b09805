"""The demo at 390 px. `Phone` asserts after each tap that the answer is in view."""

import re
from contextlib import closing, contextmanager
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules.core.scenes.library import book_of
from rules.games import DEFAULT_GAME, GAMES
from tests.browser.phone import Phone, chromium, demo

ROUND_2 = re.compile("(round|turn) 2", re.IGNORECASE)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@contextmanager
def visiting(browser, game=DEFAULT_GAME.key, **options):
    with demo(game, **options) as address:
        phone = Phone(browser, address)
        with closing(phone.page.context):
            yield phone
        assert not phone.errors


@pytest.fixture
def phone(request, browser):
    """At the GM's table."""
    with visiting(browser, getattr(request, "param", DEFAULT_GAME.key)) as phone:
        phone.to_the_gms_table()
        yield phone


def attach(phone, name, data):
    with phone.page.expect_file_chooser() as chooser:
        phone.page.get_by_label("Attach a file").tap()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def follow_the_welcome(phone):
    """By its own words: the buttons that it names in bold, and the command that it spells out."""
    welcome = phone.messages.filter(has_text="Welcome to")
    assert phone.sees(welcome)
    roll, start = welcome.locator("li strong").all_inner_texts()
    command = welcome.locator("code").first.inner_text()
    hero = phone.page.locator("#seats [aria-pressed=true] small").inner_text().split()[-1]

    expect(phone.press(roll, on=welcome)).to_contain_text(hero)
    expect(phone.send(command)).to_contain_text(f"Player 1 used {command}")
    expect(phone.answer).not_to_have_class(re.compile("private"))
    phone.press(start, on=welcome)
    expect(phone.seat).to_contain_text("GM")
    assert phone.awaited != "nobody"


@pytest.mark.parametrize("game", [key for key, e in GAMES.items() if e.adventures.has_book])
def test_a_newcomer_is_in_the_adventure_after_two_taps(browser, game):
    with visiting(browser, game) as phone:
        assert phone.sees(phone.messages)
        assert phone.sees(phone.take_a_hero())
        assert phone.sees(phone.page.get_by_role("button", name="Begin", exact=True))
        phone.press("Begin")
        book = book_of(GAMES[game])
        assert phone.scenes[0] == book.scenes[book.first].title
        for _ in range(3):
            assert phone.awaited in ("you", "open")
            phone.move()
        expect(phone.seat).to_contain_text("Player 1")

        newest = phone.messages.last.get_attribute("data-id")
        phone.to_the_gms_table()
        assert phone.sees(phone.messages.filter(has_text="Welcome to"))
        assert phone.awaited == "nobody"
        phone.sit("GM")
        phone.to_the_adventure()
        expect(phone.page.locator("#seats button:visible b")).to_contain_text(["1", "2"])
        expect(phone.page.locator("#seats button:visible")).to_have_count(2)
        expect(phone.seat).to_contain_text("Player 1")
        assert phone.messages.last.get_attribute("data-id") == newest


def test_an_adventure_is_played_to_its_end_and_its_book(browser):
    with visiting(browser, is_short=True) as phone:
        phone.begin()
        expect(phone.bar).to_contain_text("Your choice, Player 1")
        phone.sit("Player 2")
        phone.move()
        expect(phone.notice).to_be_hidden()
        expect(phone.answer).to_contain_text("Sniffles is here already")
        phone.take_a_hero(1)
        phone.press("Left")
        expect(phone.bar).to_contain_text("Waiting for Player 1")
        phone.move()
        expect(phone.bar).to_contain_text("Your roll, Player 1")
        phone.move()
        phone.move()
        # `Phone` has seen its title, between a long result and a long scene with a fight's card.
        assert phone.scenes[-1] == "The gym"
        expect(phone.messages.last.locator(".picture")).not_to_be_in_viewport()
        read_out = phone.messages.last.get_attribute("data-id")

        phone.play_until()
        expect(phone.bar).to_contain_text("The end")
        # It was not posted again with the fight's card.
        expect(phone.page.locator(f'[data-id="{read_out}"]')).to_contain_text("The gym")
        phone.bar.tap()
        phone.until_idle()
        assert phone.sees(phone.answer.get_by_role("button", name="The story as a book"))
        # A slow machine writes it after the press has been answered.
        phone.page.get_by_role("button", name="The story as a book").tap()
        expect(phone.page.locator(".file")).to_be_in_viewport(timeout=90_000)
        expect(phone.notice).to_be_hidden()
        with phone.page.expect_download() as download:
            phone.page.locator(".file").tap()
        assert "The bell rings at last." in download.value.path().read_text()


def test_a_newcomer_follows_the_welcome_to_the_end_of_a_fight(phone):
    follow_the_welcome(phone)
    phone.play_until(ROUND_2)
    assert phone.messages.filter(has_text=ROUND_2).count()

    seat, newest = phone.seat.inner_text(), phone.messages.last.get_attribute("data-id")
    phone.page.reload()
    phone.until_open()
    assert (phone.seat.inner_text(), phone.messages.last.get_attribute("data-id")) == (seat, newest)
    expect(phone.messages.last).to_be_in_viewport()

    phone.play_until(most_moves=120)
    assert phone.awaited == "nobody"


@pytest.mark.parametrize("phone", [e for e in GAMES if e != DEFAULT_GAME.key], indirect=True)
def test_each_other_game_plays_a_round_from_its_welcome(phone):
    follow_the_welcome(phone)
    phone.play_until(ROUND_2)
    assert phone.messages.filter(has_text=ROUND_2).count()


def test_suggestions_menus_and_private_messages(phone):
    page = phone.page
    phone.line.press_sequentially("/Char")
    page.get_by_role("option", name="/character create").tap()
    page.get_by_role("option", name="template:").tap()
    page.get_by_role("option", name="class-clown").tap()
    phone.line.press("Enter")
    expect(phone.notice).to_contain_text("/character create needs name:")
    phone.line.press_sequentially("Name: “Pip”")
    page.get_by_label("Send").tap()
    expect(phone.answered()).to_contain_text("Pip is ready")
    expect(phone.line).to_have_value("")

    # A menu shows what the bot sent, and the answer to it is an edit of a message further up.
    help_panel = page.locator(f'[data-id="{phone.press("Help").get_attribute("data-id")}"]')
    for number in range(8):
        phone.send(f"<b>Chat</b> {number}\n||secret||")
    expect(phone.answer).to_contain_text("<b>Chat</b> 7")
    expect(phone.answer.get_by_text("secret")).to_be_hidden()
    phone.answer.locator(".spoiler").tap()
    expect(phone.answer.get_by_text("secret")).to_be_visible()
    help_panel.get_by_role("button", name=re.compile("^More help")).tap()
    phone.sheet.get_by_role("option").nth(1).tap()
    phone.until_idle()
    menu = help_panel.get_by_role("button", name=re.compile("^More help"))
    assert phone.sees(help_panel)
    expect(menu.locator("span")).to_have_text(help_panel.locator("h4").first.inner_text())

    phone.sit("Player 2")
    expect(help_panel).to_have_count(0)
    phone.sit("Player 1")
    help_panel.get_by_role("button", name="Dismiss").tap()
    expect(help_panel).to_have_count(0)

    # A panel that is taller than the screen is shown from its top.
    page.set_viewport_size({"width": 390, "height": 480})
    phone.send("/character sheet")
    assert phone.answer.bounding_box()["height"] > 480
    expect(phone.answer.locator(".from")).to_be_in_viewport()
    page.get_by_label("Go to the newest message").tap()
    expect(phone.answer.get_by_role("button", name="Dismiss")).to_be_in_viewport()


@pytest.mark.parametrize("phone", ["one-bullet"], indirect=True)
def test_a_menu_of_several_and_a_drawn_picture(phone):
    phone.send("/character sheet")
    phone.press("Change loadout")
    menu = phone.answer.locator(".menu").filter(has_text="First aid kit")
    menu.tap()
    phone.sheet.get_by_role("option", name="Bandolier").tap()
    phone.sheet.get_by_role("button", name="Done").tap()
    phone.until_idle()
    expect(phone.page.locator(".menu span", has_text="First aid kit")).to_have_text("First aid kit")

    phone.press("Start a fight")
    picture = phone.send("/onebullet map").locator(".picture img")
    assert picture.evaluate("each => each.naturalWidth > 0 && each.alt.length > 0")


def test_uploads_context_menus_and_downloads(phone):
    page, png = phone.page, BytesIO()
    Image.new("RGB", (600, 900), "teal").save(png, "PNG")
    attach(phone, "huge.png", bytes(10 * 2**20 + 1))
    expect(phone.notice).to_contain_text("up to 10 MB")

    attach(phone, "me.png", png.getvalue())
    expect(phone.send("/character portrait").get_by_alt_text("A portrait of")).to_be_visible()
    phone.send("/say *Achoo!*")
    post = phone.messages.last
    assert phone.sees(post)
    expect(post.locator(".from b")).to_have_text("Sniffles")
    assert post.get_by_alt_text("Portrait of Sniffles").evaluate("each => each.naturalWidth") > 0

    post = page.locator(f'[data-id="{post.get_attribute("data-id")}"]')
    post.get_by_label("Message menu").tap()
    phone.choose("Edit post")
    expect(phone.sheet.get_by_role("textbox")).to_have_value("*Achoo!*")
    phone.sheet.get_by_role("textbox").fill("Bless me")
    phone.press("Submit", on=phone.sheet)
    expect(post).to_contain_text("Bless me")

    with page.expect_download() as download:
        phone.send("/log export form:story").locator(".file").tap()
    assert "Bless me" in download.value.path().read_text()

    post.get_by_label("Message menu").tap()
    phone.choose("Delete post")
    expect(post).to_have_count(0)


def test_skipping_time_brings_a_nudge_and_then_the_deadline(phone):
    clock = phone.page.locator("#clock")
    phone.press("Start a fight")
    clock.tap()
    expect(phone.sheet).to_contain_text("No deadline is set")
    phone.choose("Set a deadline")

    nudge = phone.choose("Skip to the nudge")
    expect(nudge).to_contain_text("⏰")
    expect(nudge.locator(".text time").last).to_have_text("in 6 hours")
    clock.tap()
    expect(phone.choose("Skip to the deadline")).to_contain_text("The deadline has passed")


def test_the_page_follows_what_arrives_unasked(phone, browser):
    other = Phone(browser, phone.page.url)
    other.to_the_gms_table()
    other.sit("GM")
    other.send("/campaign link #side-scene")
    other.send("Over here")
    other.page.context.close()
    expect(phone.messages.last).to_contain_text("Over here")
    phone.until_idle()
    assert phone.sees(phone.messages.last)

    phone.page.locator("#log").get_by_role("button", name="#side-scene").tap()
    expect(phone.page.locator("#channel")).to_have_text("# side-scene")
