import pytest

from tests.cabinet.library.folders import add_files, add_picture, names, scan

SCRAPED = """<?xml version="1.0" encoding="utf-8" standalone="yes"?>
<gameList>
  <provider><System>NES</System><software>A scraper</software></provider>
  <folder><path>./more</path><name>More</name></folder>
  <game id="12" source="A database">
    <path>./dc.nes</path>
    <name>Café &amp; Cave</name>
    <desc>Dig down.
Then dig up.</desc>
    <image>./media/a.png</image>
    <video />
    <releasedate>19831104T000000</releasedate>
    <developer>Burrow Works</developer>
    <genre>Maze</genre>
    <players>1-2</players>
    <favorite>true</favorite>
  </game>
  <game><path>./gone.nes</path><name>Gone</name></game>
  <game><path>./secret.nes</path><hidden>true</hidden></game>
</gameList>
"""


@pytest.fixture
def roms(tmp_path):
    add_picture(tmp_path / "media/a.png")
    return add_files(tmp_path, "dc.nes", "secret.nes", "zoo.nes")


def changed(old, new):
    assert old in SCRAPED
    return SCRAPED.replace(old, new).encode()


FORMS = {
    "as scraped": SCRAPED.encode(),
    "from Windows": SCRAPED.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": SCRAPED.encode("utf-16"),
    "blank lines first": f"\n\n{SCRAPED}".encode(),
    "two roots": changed("<gameList>", "<alternativeEmulator/><gameList>"),
    "a bare ampersand": changed("&amp;", "&"),
    "an HTML entity": changed("é", "&eacute;"),
    "CDATA": changed("Café &amp; Cave", "<![CDATA[Café & Cave]]>"),
    "a control character": changed("Dig down", "Dig\x0c\x01&#x1;down"),
    "backslashes": changed("./", ".\\"),
    "no dot": changed("./", ""),
    "another machine": changed("./", "/home/pi/RetroPie/roms/nes/"),
    "another drive": changed("./", "D:\\Roms\\NES\\"),
    "a home folder": changed("./media/a.png", "~/.emulationstation/downloaded_images/nes/a.png"),
    "another letter case": changed("./dc.nes", "./DC.NES"),
    "a lost image": changed(
        "<image>./media/a.png</image>", "<image>./b.png</image><thumbnail>media/A.png</thumbnail>"
    ),
    "padded values": changed("<path>", "<path>\n  "),
}


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_every_form_of_a_gamelist_gives_the_same_games(roms, data):
    (roms / "gamelist.xml").write_bytes(data)

    found = scan(roms)

    assert ([rom.name for rom in found.roms], found.problems) == (["Café & Cave", "Zoo"], [])
    cave = found.roms[0]
    assert (cave.picture, cave.is_favourite) == (str(roms / "media/a.png"), True)
    assert cave.details == ("1983 Burrow Works", "Maze", "1-2 players")


def test_an_entry_that_was_not_scraped_adds_nothing(tmp_path):
    add_files(tmp_path, "Deep_Cave (World).nes")
    (tmp_path / "GameList.xml").write_text(
        "<gameList><game><path>./Deep_Cave (World).nes</path><name>Deep_Cave (World)</name>"
        "<releasedate>19700101T010000</releasedate><developer>unknown</developer>"
        "<genre>Unknown</genre><players>0</players></game></gameList>"
    )

    [rom] = scan(tmp_path).roms

    assert (rom.name, rom.details) == ("Deep Cave", ())


def test_a_subfolder_can_have_its_own_list(tmp_path):
    add_files(tmp_path, "a.nes", "more/a.nes")
    (tmp_path / "more/gamelist.xml").write_text(
        "<gameList><game><path>./a.nes</path><name>Zoo</name></game></gameList>"
    )

    assert [(rom.name, rom.path) for rom in scan(tmp_path).roms] == [
        ("A", "a.nes"),
        ("Zoo", "more/a.nes"),
    ]


def test_an_entry_for_a_deleted_rom_does_not_apply_to_another_folder(tmp_path):
    add_files(tmp_path, "a.nes")
    (tmp_path / "gamelist.xml").write_text(
        "<gameList><game><path>./hacks/a.nes</path><hidden>true</hidden></game></gameList>"
    )

    assert names(tmp_path) == ["A"]


def test_roms_with_one_scraped_name_are_told_apart_by_their_files(tmp_path):
    add_files(tmp_path, "c (USA).nes", "c (Japan).nes")
    games = (f"<game><path>c ({r}).nes</path><name>Cave</name></game>" for r in ("USA", "Japan"))
    (tmp_path / "gamelist.xml").write_text(f"<gameList>{''.join(games)}</gameList>")

    assert names(tmp_path) == ["Cave (Japan)", "Cave (USA)"]


def test_a_list_that_is_cut_short_keeps_its_earlier_games(roms):
    (roms / "gamelist.xml").write_text(SCRAPED[: SCRAPED.index("Gone")])

    found = scan(roms)

    assert [rom.name for rom in found.roms] == ["Café & Cave", "Secret", "Zoo"]
    assert found.problems[0].startswith(f"{roms}/gamelist.xml: line 18: ")


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        b"<html><body>Not found</body></html>",
        b'<!DOCTYPE g [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><gameList>&b;</gameList>',
    ],
)
def test_a_file_that_is_no_gamelist_is_named_and_loses_no_rom(roms, data):
    (roms / "gamelist.xml").write_bytes(data)

    assert names(roms) == ["Dc", "Secret", "Zoo"]
    assert scan(roms).problems[0].startswith(f"{roms}/gamelist.xml: ")
