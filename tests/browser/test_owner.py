"""The owner's pages, from end to end: a real browser, web service and daemon."""

import json
import re
import sqlite3
from codecs import BOM_UTF8
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.owner import (
    MARKUP,
    UNHEADED_PACK,
    UNHEADED_ROLES,
    agree,
    assign_columns,
    choose_files,
    go_to,
    open_as_owner,
    press,
)
from tests.daemons import eventually
from tests.web_service import Site

pytestmark = pytest.mark.browser


def sizes(in_ci):
    """Both sizes, of which CI has time for one."""
    other = {"phone": "laptop", "laptop": "phone"}[in_ci]
    return pytest.mark.parametrize("size", [in_ci, pytest.param(other, marks=pytest.mark.long)])


def packs_asked_from(daemon):
    """Powerplay stores how far it has dealt each pack."""
    with closing(sqlite3.connect(f"file:{daemon.state_dir}/cabinet.db?mode=ro", uri=True)) as db:
        rows = db.execute("SELECT value FROM game_data WHERE key LIKE '%asked-%'").fetchall()
    return {pack for (value,) in rows for pack in json.loads(value)["reached"]}


@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_pairing_shows_the_live_screen_until_it_is_revoked(site, open_page, size):
    page = open_page(f"{site.service.url}/owner", size)
    code = site.daemon.ask("pair-code")["code"]

    page.get_by_label("Pairing code").fill(f"{(int(code) + 1) % 10**6:06}")
    press(page, "Pair this device")
    expect(page.get_by_role("alert")).to_contain_text("That code is wrong")
    page.get_by_label("Pairing code").fill(f"{code[:3]} {code[3:]}")
    page.keyboard.press("Enter")

    view = page.get_by_role("img", name="Live view")
    expect(view).to_have_attribute("data-state", "live")
    first = view.evaluate("canvas => canvas.toDataURL()")
    site.daemon.ask("menu")
    site.daemon.ask("marquee", MARKUP)
    expect(page.get_by_text(MARKUP)).to_be_visible()
    eventually(lambda: view.evaluate("canvas => canvas.toDataURL()") != first)

    site.daemon.ask("unpair")
    expect(page.get_by_label("Pairing code")).to_be_visible()


@sizes(in_ci="phone")
def test_a_pack_is_previewed_given_its_columns_added_and_dealt(site, open_page, size):
    daemon, name = site.daemon, f"{MARKUP} {size}"
    page = open_as_owner(open_page, site, "questions", size)
    pack = UNHEADED_PACK.replace(b"?", f" ({size}, 1 < 2)?".encode())

    choose_files(page, "Choose a file", {"Capitals.csv": pack})
    expect(page.get_by_text("Assign its columns")).to_be_visible()
    expect(page.get_by_role("button", name="Add", exact=True)).to_be_disabled()
    assign_columns(page, UNHEADED_ROLES)
    sample = page.get_by_label("Sample questions").get_by_role("listitem").last
    expect(sample).to_contain_text(f"Côte d'Ivoire ({size}, 1 < 2)?✓ Yamoussoukro")
    page.get_by_label("Name of the pack").fill(name)
    press(page, "Add 3 questions")
    expect(page.get_by_role("heading", name=name)).to_be_visible()

    go_to(page, "Settings")
    page.get_by_role("switch", name="Built-in questions").uncheck()
    eventually(lambda: not daemon.ask("settings")["games.built_in_questions"])
    daemon.ask("launch", "powerplay")
    eventually(lambda: daemon.ask("press", "stick1", "fire") or name in packs_asked_from(daemon))
    assert "" not in packs_asked_from(daemon)  # the built-in pack
    daemon.ask("menu")


@pytest.mark.long
def test_the_owner_says_whether_the_first_row_has_headings(site, open_page):
    page = open_as_owner(open_page, site, "questions")
    pack = b"nro;eka;kysymys;oikea;toka;kolmas\r\n" + UNHEADED_PACK[len(BOM_UTF8) :]
    choose_files(page, "Choose a file", {"Capitals.csv": pack})
    assign_columns(page, UNHEADED_ROLES)

    for has_headings, count in ((True, 3), (False, 4)):
        page.get_by_label("The first row has headings").set_checked(has_headings)
        expect(page.get_by_role("button", name=f"Add {count} questions")).to_be_enabled()


@sizes(in_ci="laptop")
def test_a_rom_is_uploaded_listed_replaced_on_request_and_deleted(site, open_page, size):
    page, rom = open_as_owner(open_page, site, "roms", size), site.roms / f"Cave & {size}.nes"
    uploads = page.get_by_label("Uploads")

    choose_files(page, "Choose files", {rom.name: b"first" * 200_000, "run.sh": b"echo"})

    expect(page.get_by_label("Games").get_by_role("heading", name=rom.stem)).to_be_visible()
    expect(uploads.get_by_role("alert")).to_contain_text("run.sh")
    assert not (site.roms / "run.sh").exists()

    choose_files(page, "Choose files", {rom.name: b"second"})
    expect(uploads).to_contain_text("is already in this library")
    assert rom.read_bytes() == b"first" * 200_000
    press(page, f"Replace {rom.name}")
    expect(uploads).to_contain_text("Saved")
    assert rom.read_bytes() == b"second"

    press(page, f"Delete {rom.name}")
    agree(page, "Delete")
    expect(page.get_by_text(f"Deleted {rom.name}.")).to_be_visible()
    expect(page.get_by_label("Games").get_by_role("heading", name=rom.stem)).to_have_count(0)
    assert not rom.exists()


@pytest.mark.long
def test_a_slow_upload_shows_its_progress_and_leaves_nothing_when_cancelled(site, open_page):
    page, before = open_as_owner(open_page, site, "roms", "phone"), set(site.roms.iterdir())
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 10_000}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)

    choose_files(page, "Choose files", {"Big.nes": bytes(2_000_000)})

    bar = page.get_by_role("progressbar", name="Uploading Big.nes")
    eventually(lambda: 0 < bar.evaluate("bar => bar.position") < 1)
    eventually(lambda: set(site.roms.iterdir()) != before)
    press(page, "Cancel Big.nes")
    expect(page.get_by_label("Uploads")).to_contain_text("Cancelled")
    eventually(lambda: set(site.roms.iterdir()) == before)


@sizes(in_ci="laptop")
def test_a_downloaded_backup_restores_a_deleted_score(site, open_page, size):
    page = open_as_owner(open_page, site, "system", size)
    before = site.daemon.ask("scores")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    name, backup = download.value.suggested_filename, download.value.path().read_bytes()
    assert re.fullmatch(r"cabinet-[\d-]+\.db", name)

    go_to(page, "High scores")
    page.get_by_label("Delete <B>'s 31,050").first.click()
    agree(page, "Delete")
    expect(page.get_by_role("cell", name="<B>", exact=True)).to_have_count(2)
    go_to(page, "Backup and power")
    choose_files(page, "Choose a backup", {name: backup})
    agree(page, "Restore")

    expect(page.get_by_text(f"Restored {name}.")).to_be_visible()
    assert site.daemon.ask("scores") == before
    go_to(page, "High scores")
    expect(page.get_by_role("cell", name="<B>", exact=True)).to_have_count(3)


def test_the_switch_test_credits_and_settings_follow_the_cabinet(site, open_page):
    daemon, page = site.daemon, open_as_owner(open_page, site, "switches")
    expect(page.get_by_role("heading", name="stick2")).to_be_visible()
    expect(page.get_by_text("Presses still work the cabinet")).to_be_visible()

    daemon.ask("hold", "stick2", "up")
    expect(page.locator(".held")).to_contain_text("up", ignore_case=True)
    daemon.ask("release", "stick2", "up")
    expect(page.locator(".held")).to_have_count(0)
    expect(page.get_by_text("Last press")).to_contain_text("stick2")

    go_to(page, "Credits and audits")
    plays = sum(sum(day["plays"].values()) for day in daemon.ask("plays")["days"])
    expect(page.get_by_role("img", name=f"Bar chart of {plays} plays")).to_be_visible()
    press(page, "Add a credit")
    expect(page.get_by_label("Credits held")).to_have_text("1")
    daemon.ask("credits", "clear")
    expect(page.get_by_label("Credits held")).to_have_text("0")

    go_to(page, "Settings")
    page.get_by_label("PIN", exact=True).fill("12")
    press(page, "Set PIN")
    expect(page.get_by_text("A PIN has 4 to 8 digits")).to_be_visible()
    page.get_by_role("switch", name="Attacks").uncheck()
    eventually(lambda: daemon.ask("settings")["games.off"] == ["attacks"])
    press(page, "Reset Games in the menu")
    expect(page.get_by_role("switch", name="Attacks")).to_be_checked()


@pytest.mark.long
@pytest.mark.parametrize(("button", "command"), [("Shut down", "poweroff"), ("Restart", "reboot")])
def test_a_page_stops_the_cabinet_and_carries_on_when_it_is_back(open_page, button, command):
    with Site() as site:
        page = open_as_owner(open_page, site, "system", "phone")

        press(page, button)
        agree(page, "Cancel")
        assert site.daemon.status
        press(page, button)
        agree(page, button)
        assert site.daemon.process.wait(60) == 0
        assert f"systemctl {command}" in site.daemon.log
        expect(page.get_by_role("alert")).to_contain_text("The cabinet is not running")
        go_to(page, "Overview")
        site.start_daemon()

        expect(page.get_by_role("img", name="Live view")).to_have_attribute("data-state", "live")
        expect(page.get_by_role("alert")).to_have_count(0)
