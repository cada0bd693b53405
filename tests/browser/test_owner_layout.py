"""Every page fits a phone and a laptop, and can be used with a screen reader.

Set CABINET_SCREENSHOTS to a folder to keep a picture of each.
"""

import os
import re
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.owner import (
    MARKUP,
    UNHEADED_PACK,
    UNHEADED_ROLES,
    assign_columns,
    choose_files,
    go_to,
    open_as_owner,
    press,
)

pytestmark = [pytest.mark.browser, pytest.mark.long]

UNNAMED_CONTROL = re.compile(
    r"^\s*- (button|link|textbox|searchbox|combobox|switch|img|progressbar)( \[.*\])?(:.*)?$", re.M
)


def check(page, name):
    """The viewport's set width is used, since a phone zooms out to fit a page that is too wide."""
    width = page.viewport_size["width"]
    if folder := os.environ.get("CABINET_SCREENSHOTS"):
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=Path(folder, f"{width}-{name}.png"), full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width, name
    assert not UNNAMED_CONTROL.findall(page.locator("body").aria_snapshot()), name
    text = page.locator("body").inner_text()
    assert not re.search(r"\b(undefined|null|NaN|false)\b|\[object ", text), name


def use_overview(page, site):
    site.daemon.ask("launch", "attacks")
    expect(page.get_by_role("definition").filter(has_text="Attacks")).to_be_visible()
    for _ in range(8):
        page.wait_for_event("response", lambda response: "screen.png" in response.url)
    site.daemon.ask("marquee", "Welcome")
    expect(page.get_by_text("Welcome")).to_be_visible()


def use_doctor(page, site):
    valid = site.config.read_text()
    site.config.write_text(f'"{MARKUP}" = 1\n{valid}')
    site.daemon.process.send_signal(signal.SIGHUP)
    fault = page.get_by_role("listitem").filter(has_text=MARKUP).first
    expect(fault).to_contain_text("Now")
    yield "fault"
    site.config.write_text(valid)
    site.daemon.ask("reload")
    expect(fault).to_contain_text("Past")
    page.get_by_text(re.compile(r"checks? passed")).click()


def use_switches(page, site):
    expect(page.locator(".tiles").first).to_be_visible()
    site.daemon.ask("press", "stick1", "left")
    site.daemon.ask("hold", "stick2", "up")
    expect(page.locator(".held")).to_have_count(1)
    yield "held"
    site.daemon.ask("release", "stick2", "up")


def use_settings(page, site):
    page.get_by_label("Volume", exact=True).select_option(label="50%")
    expect(page.get_by_label("Reset Volume")).to_be_visible()


def use_scores(page, site):
    page.get_by_label("Delete ANN's 48,200").first.click()
    yield "question"
    press(page, "Cancel")


def use_questions(page, site):
    choose_files(page, "Choose a file", {"Capitals.csv": UNHEADED_PACK})
    expect(page.get_by_label("Column 1")).to_be_visible()
    yield "unclear"
    assign_columns(page, UNHEADED_ROLES)
    expect(page.get_by_role("button", name="Add 3 questions")).to_be_enabled()


def use_roms(page, site):
    files = {
        "Deep Cave.nes": b"NES\x1a" * 9000,
        "Star Hopper (Europe).nes": b"NES\x1a",
        "a.sh": b"x",
    }
    choose_files(page, "Choose files", files)
    expect(page.get_by_label("Retry a.sh")).to_be_visible()
    expect(page.get_by_label("Games").get_by_role("listitem")).to_have_count(2)


USES = {
    "Overview": use_overview,
    "Faults and doctor": use_doctor,
    "Switch test": use_switches,
    "Settings": use_settings,
    "High scores": use_scores,
    "Question packs": use_questions,
    "ROMs": use_roms,
}


@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_every_page_fits_and_names_its_controls(site, open_page, size):
    check(open_page(site.service.url, size), "pair")
    check(open_page(f"{site.service.url}/join/old", size), "expired")
    page = open_as_owner(open_page, site, "system", size)
    titles = page.locator("nav a").all_text_contents()
    assert USES.keys() < set(titles)

    for title in titles:
        go_to(page, title)
        name = page.url.partition("#")[2]
        expect(page.get_by_role("button", name="Try again")).to_have_count(0, timeout=1)
        for step in USES.get(title, lambda *_: ())(page, site) or ():
            check(page, f"{name}-{step}")
        page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
        check(page, name)

    if size == "phone":
        press(page, "Menu")
        check(page, "menu")
