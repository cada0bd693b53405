"""What the owner's browser tests share: a cabinet with some history, and ways to use its pages."""

from contextlib import closing
from datetime import date, timedelta
from random import Random

from playwright.sync_api import expect

from cabinet.store.state import HighScore, State
from tests.web_service import owner_token

MARKUP = "<img src=x onerror=alert(1)>"
"""As a name or a question, it must be shown letter for letter."""
CAPITALS = (
    ("France", "Paris", "Lyon", "Nice", "Lille"),
    ("Peru", "Lima", "Cusco", "Arequipa", "Trujillo"),
    ("Côte d'Ivoire", "Yamoussoukro", "Abidjan", "Bouaké", "Daloa"),
)
UNHEADED_PACK = "".join(
    f"{number};{wrong[0]};What is the capital of {country}?;{right};{wrong[1]};{wrong[2]}\r\n"
    for number, (country, right, *wrong) in enumerate(CAPITALS, 1)
).encode("utf-8-sig")
"""Nothing in it says which column has the right answers, so the owner must."""
UNHEADED_ROLES = ("Ignore", "Wrong answer", "Question", "Right answer", *["Wrong answer"] * 2)


def add_history(state_dir):
    """Store a month of plays and some high scores, before the daemon starts."""
    rng = Random(1)
    state_dir.mkdir()
    with closing(State(state_dir)) as state:
        for game, most in {"powerplay": 9, "attacks": 6, "mind-strike": 4}.items():
            for days_ago in range(28):
                plays = rng.randrange(most * (3 if days_ago % 7 < 2 else 1))
                state.count(f"plays:{date.today() - timedelta(days_ago)}:{game}", plays)
                state.count(f"games:{game}", plays)
                state.count(f"finished:{game}", plays * 4 // 5)
                state.count(f"seconds:{game}", plays * 310)
            rows = zip(("ANN", "<B>", "ZED"), (48_200, 31_050, 9_900), strict=True)
            state.scores[game] = tuple(HighScore(name, points, "Expert") for name, points in rows)
        state.commit(counters=True)


def open_as_owner(open_page, site, name, size="laptop", **options):
    cookies = {"cabinet_owner": owner_token(site.daemon)}
    page = open_page(f"{site.service.url}/owner#{name}", size, cookies, **options)
    wait_until_loaded(page)
    return page


def wait_until_loaded(page):
    expect(page.locator("#page:not([aria-busy]) > *").first).to_be_visible()


def go_to(page, title):
    """Use the menu, which a phone hides behind a button."""
    if (menu := page.get_by_role("button", name="Menu")).is_visible():
        menu.click()
    page.get_by_role("navigation").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    wait_until_loaded(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def agree(page, verb):
    press(page.get_by_role("dialog"), verb)


def choose_files(page, label, files):
    payloads = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    with page.expect_file_chooser() as chooser:
        page.get_by_text(label, exact=True).click()
    chooser.value.set_files(payloads)


def assign_columns(page, roles):
    for number, role in enumerate(roles, 1):
        page.get_by_label(f"Column {number}").select_option(label=role)
