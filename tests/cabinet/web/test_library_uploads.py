"""A ROM or a picture arrives whole, in its library's folder, or not at all."""

import shutil
from urllib.parse import urlencode

import pytest

from cabinet.web.library_uploads import PartialFile
from tests.daemons import eventually
from tests.web_service import Client, WebService

with_a_daemon = pytest.mark.slow


def files_path(name, library="nes", **query):
    return f"/api/libraries/{library}/files?{urlencode({'file': name} | query)}"


@pytest.fixture
def roms(site):
    """The library's folder, emptied."""
    for path in site.roms.iterdir():
        path.unlink()
    return site.roms


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def begin(owner, roms, name):
    """Send half of a file, and wait until it is being written."""
    already = len(list(roms.glob(".*")))
    connection = owner.begin_upload(files_path(name), 8, b"half")
    eventually(lambda: len(list(roms.glob(".*"))) > already)
    return connection


@with_a_daemon
def test_a_rom_and_its_picture_are_saved_readable_and_listed(owner, roms):
    rom = bytes(range(256)) * 4000

    assert owner.post(files_path("Étoile #2 + 50%.NES"), rom).status == 200
    assert owner.post(files_path("Étoile #2 + 50%.png"), b"picture").status == 200

    assert contents(roms) == {"Étoile #2 + 50%.NES": rom, "Étoile #2 + 50%.png": b"picture"}
    (roms / "plain").touch()
    assert len({path.stat().st_mode for path in roms.iterdir()}) == 1
    listed = eventually(
        lambda: [rom for rom in owner.get("/api/libraries/nes/roms").json if rom["picture"]]
    )
    assert [rom["file"] for rom in listed] == ["Étoile #2 + 50%.NES"]


@with_a_daemon
@pytest.mark.parametrize(
    "name",
    ["run.sh", "nes.toml", "game.nes.cfg", "game", "", "../up.nes", "a/b.nes", ".x.nes", "a\0.nes"],
)
def test_another_type_or_a_path_is_refused(site, owner, roms, name):
    answer = owner.post(files_path(name), b"data")

    assert answer.status == 400 and name.partition("\0")[0] in answer.error
    assert not contents(roms) and not (site.folder / "up.nes").exists()


@with_a_daemon
def test_an_unknown_library_is_refused(owner):
    assert owner.post(files_path("a.nes", library="..%2Fstate"), b"data").status == 400


@with_a_daemon
def test_a_file_that_is_too_large_is_refused_before_it_is_sent(owner, roms):
    (library,) = (
        library for library in owner.get("/api/libraries").json if library["name"] == "nes"
    )

    for name, limit in {"a.nes": "max_rom_bytes", "a.png": "max_picture_bytes"}.items():
        answer = Client.answer(owner.begin_upload(files_path(name), library[limit] + 1, b""))
        assert answer.status == 400 and "over the limit" in answer.error

    assert not contents(roms)


@with_a_daemon
def test_a_file_of_unknown_size_is_refused(owner, roms):
    assert owner.post(files_path("a.nes"), iter([b"chunked"])).status == 411
    assert owner.post(files_path("a.nes"), b"data", Content_Encoding="gzip").status == 411
    assert not contents(roms)


@with_a_daemon
def test_a_file_is_replaced_only_on_request_and_only_by_a_whole_one(owner, roms):
    (roms / "a.nes").write_bytes(b"old")

    assert owner.post(files_path("a.nes"), b"new").status == 409
    dropped = owner.begin_upload(files_path("a.nes", replace="true"), 8, b"half")
    eventually(lambda: list(roms.glob(".*")))
    dropped.close()
    eventually(lambda: not list(roms.glob(".*")))
    assert contents(roms) == {"a.nes": b"old"}

    assert owner.post(files_path("a.nes", replace="true"), b"new").status == 200
    assert contents(roms) == {"a.nes": b"new"}


@with_a_daemon
def test_the_slower_of_two_uploads_of_one_name_does_not_replace_the_other(owner, roms):
    slower = begin(owner, roms, "a.nes")
    assert owner.post(files_path("a.nes"), b"faster").status == 200

    slower.send(b"rest")

    assert Client.answer(slower).status == 409
    assert contents(roms) == {"a.nes": b"faster"}


@with_a_daemon
def test_unpairing_discards_an_upload_in_progress(site, owner, roms):
    upload = begin(owner, roms, "a.nes")

    site.daemon.ask("unpair")
    upload.send(b"rest")

    assert Client.answer(upload).status == 403
    assert not contents(roms)


@with_a_daemon
def test_the_service_removes_what_a_power_cut_left_when_it_starts(site, roms):
    (roms / ".cabinet-upload-0123.part").write_bytes(b"left")

    service = WebService(site.daemon.socket)
    try:
        eventually(lambda: not contents(roms))
    finally:
        service.kill()


def test_a_link_is_replaced_and_what_it_points_to_is_not(tmp_path):
    (outside := tmp_path / "outside").write_bytes(b"kept")
    (link := tmp_path / "a.nes").symlink_to(outside)

    file = PartialFile(link, 3, reserve_bytes=0)
    file.write(b"new")
    file.finish(replace=True)
    file.close()

    assert contents(tmp_path) == {"outside": b"kept", "a.nes": b"new"}


def test_uploads_at_once_cannot_share_the_last_of_the_free_space(tmp_path, monkeypatch):
    def usage_of_a_card_of_1_mb(folder):
        used = sum(path.stat().st_blocks * 512 for path in folder.iterdir())
        return usage._replace(total=1_000_000, used=used, free=1_000_000 - used)

    usage = shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", usage_of_a_card_of_1_mb)
    first = PartialFile(tmp_path / "a.nes", 300_000, reserve_bytes=500_000)

    with pytest.raises(OSError, match="No space"):
        PartialFile(tmp_path / "b.nes", 300_000, reserve_bytes=500_000)

    first.close()
    PartialFile(tmp_path / "b.nes", 300_000, reserve_bytes=500_000).close()
    assert not contents(tmp_path)


def test_the_next_upload_removes_what_a_power_cut_left_but_not_an_upload_in_progress(tmp_path):
    (tmp_path / ".cabinet-upload-0123.part").write_bytes(b"left")
    (tmp_path / ".owners-own.part").write_bytes(b"kept")
    files = [PartialFile(tmp_path / name, 1, reserve_bytes=0) for name in ("a.nes", "b.nes")]

    for file in files:
        file.write(b"x")
        file.finish(replace=False)
        file.close()

    assert contents(tmp_path) == {"a.nes": b"x", "b.nes": b"x", ".owners-own.part": b"kept"}
