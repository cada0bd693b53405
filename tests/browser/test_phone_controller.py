"""The phone controller in Chromium, with a real web service and daemon."""

import re

import pytest
from playwright.sync_api import expect

from cabinet.daemon.control_client import upload
from games.powerplay.rules import notation
from tests.daemons import eventually
from tests.web_service import guest_path

pytestmark = pytest.mark.browser

LANDSCAPE = {"width": 750, "height": 342}
ANSWERS = ("Jupiter", "Mars & Venus", "The Moon", "Pluto")
DIRECTIONS = ("up", "right", "down", "left")


def join(open_page, web, daemon, number, **options):
    page = open_page(web.url + guest_path(daemon), **options)
    expect(page.locator("#seat")).to_have_text(f"Phone {number}")
    return page


def button(page, control):
    return page.locator(f"section:visible [data-control={control}]").first


class Fingers:
    """Several touches at once, which Playwright's own tap cannot make."""

    def __init__(self, page):
        self._session, self._points = page.context.new_cdp_session(page), []

    def touch(self, locator, x=0.5, y=0.5):
        box = locator.bounding_box()
        at = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
        self._points.append(at | {"id": len(self._points)})
        self._send("touchStart")

    def lift(self):
        self._points = []
        self._send("touchEnd")

    def _send(self, kind):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": self._points})


def test_powerplay_on_two_phones_and_a_stick(start_daemon, start_web, open_page):
    daemon = start_daemon()
    rows = (f"Which is the largest in list {n}?,{','.join(ANSWERS)}" for n in range(40))
    pack = "\n".join(("question,answer,wrong1,wrong2,wrong3", *rows))
    upload(daemon.socket, "add-pack", "planets.csv", "{}", data=pack.encode())
    daemon.ask("set", "games.built_in_questions", "false")
    web = start_web(daemon)
    first = join(open_page, web, daemon, 1)
    second = join(open_page, web, daemon, 2, viewport=LANDSCAPE)
    daemon.ask("menu")
    while daemon.status["marquee"] != "POWERPLAY":
        daemon.ask("press", "stick1", "right")

    button(first, "fire").tap()
    for page, god in ((first, "Apollo"), (second, "Hermes")):
        expect(button(page, "fire")).to_contain_text("Join")
        button(page, "fire").tap()
        expect(page.locator("#seat")).to_have_text(god)
    daemon.ask("press", "stick1", "fire")
    daemon.ask("press", "stick1", "fire")

    answers = [page.locator("#answers .answer:not(.unused) span") for page in (first, second)]
    for shown in answers:
        expect(shown).to_have_count(4)
    options = answers[0].all_text_contents()
    assert answers[1].all_text_contents() == options
    assert sorted(options) == sorted(ANSWERS)
    right = options.index(ANSWERS[0])
    answers[1].nth((right + 1) % 4).tap()
    daemon.ask("hold", "stick1", DIRECTIONS[right])
    answers[0].nth(right).tap()

    expect(button(first, "fire")).to_contain_text("Move")
    daemon.ask("release", "stick1", DIRECTIONS[right])
    expect(button(second, "fire")).not_to_contain_text("Move")
    before = daemon.status["position"]
    fingers = Fingers(first)
    fingers.touch(first.locator("#stick .base"), 0.9, 0.5)
    fingers.touch(button(first, "fire"))
    fingers.lift()
    eventually(lambda: daemon.status["position"] != before)

    match = notation.read(daemon.status["position"])
    wiser = {piece.seat: piece for piece in match.pieces if piece.wisdom}
    assert wiser.keys() == {0, 2}
    x, y = wiser[0].square
    assert notation.read(before).piece_at((x - 1, y)).warrior == wiser[0].warrior


def test_each_layout_fits_and_works_and_the_phone_returns_to_its_seat(
    start_daemon, start_web, open_page
):
    daemon = start_daemon()
    web = start_web(daemon)
    page = join(open_page, web, daemon, 1, viewport={"width": 320, "height": 500})
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    daemon.ask("launch", "attacks")
    button(page, "fire").tap()
    expect(page.locator("#seat")).to_contain_text("Player 1")

    with page.expect_websocket():  # its scripts stop, as when the phone is locked
        page.evaluate("const end = Date.now() + 1200; while (Date.now() < end);")
    expect(page.locator("#notice")).to_be_hidden()
    web.process.kill()
    expect(page.locator("#notice")).to_be_visible()
    start_web(daemon, port=web.url.rpartition(":")[2])
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#seat")).to_contain_text("Player 1")

    for size in (page.viewport_size, LANDSCAPE):
        page.set_viewport_size(size)
        for layout in ("stick", "keyboard", "hand"):
            page.tap(f"[data-layout={layout}]")
            boxes = page.locator("main :is([role=button], .base):visible").evaluate_all(
                "all => all.map(each => each.getBoundingClientRect())"
            )
            assert len(boxes) >= 4
            for box in boxes:
                assert min(box["width"], box["height"]) >= 24, (layout, size)
                assert 0 <= box["left"] < box["right"] <= size["width"], (layout, size)
                assert 0 <= box["top"] < box["bottom"] <= size["height"], (layout, size)

    fingers = Fingers(page)
    fingers.touch(page.locator("#hand .base"), 0.5 + 0.37, 0.5 - 0.15)
    fingers.touch(button(page, "lower_right"))
    fingers.lift()
    page.tap("[data-layout=keyboard]")
    for key in ("shift", "k", "j"):
        button(page, key).tap()
    page.tap("[data-control=pause]")
    expect(page.locator("#shortcuts")).to_contain_text("Back")
    pressed = re.findall(r'"control":"(\w+)","pressed":true', "".join(sent))
    assert pressed == ["disc_ene", "lower_right", "shift", "k", "j", "pause"]
    assert daemon.status["paused"]

    daemon.ask("new-guest-link")
    expect(page.locator("#notice")).to_contain_text("This link has expired")
