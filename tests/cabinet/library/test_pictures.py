import os
import struct
import time
import zlib
from functools import partial

import pytest
from PIL import Image

from cabinet.library.jobs import decode_picture
from cabinet.library.pictures import load_thumbnail
from cabinet.library.thumbnails import CACHE_SIZE, Thumbnails
from cabinet.library.worker import LibraryWorkerError, ProcessWorker
from tests.cabinet.library.folders import add_picture


@pytest.mark.parametrize(
    ("name", "mode", "colour", "bgra"),
    [
        ("a.png", "RGBA", (255, 0, 0, 255), (0, 0, 255, 255)),
        ("a.png", "LA", (0, 0), (0, 0, 0, 0)),
        ("a.png", "I;16", 0x8000, (128, 128, 128, 255)),
        ("a.gif", "P", (0, 255, 0), (0, 255, 0, 255)),
        ("a.jpg", "CMYK", (255, 255, 0, 0), (255, 0, 0, 255)),
        ("a.bmp", "1", 1, (255, 255, 255, 255)),
    ],
)
def test_any_kind_of_picture_is_scaled_to_fit(tmp_path, name, mode, colour, bgra):
    Image.new(mode, (300, 400), colour).save(tmp_path / name)

    thumbnail = load_thumbnail(str(tmp_path / name))

    assert (thumbnail.size, tuple(thumbnail.bgra[:4])) == ((105, 140), bgra)


def test_a_photograph_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (400, 300)).save(tmp_path / "a.jpg", exif=exif)

    assert load_thumbnail(str(tmp_path / "a.jpg")).size == (105, 140)


def test_a_huge_picture_is_refused_before_it_is_decoded(tmp_path):
    data = bytearray(add_picture(tmp_path / "a.png").read_bytes())
    data[16:24] = struct.pack(">II", 9000, 9000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "a.png").write_bytes(data)

    with pytest.raises(ValueError, match="over 25,000,000 pixels"):
        load_thumbnail(str(tmp_path / "a.png"))


def test_a_damaged_picture_is_reported_once(tmp_path, caplog):
    path = add_picture(tmp_path / "a.png")
    path.write_bytes(path.read_bytes()[:60])
    thumbnails = Thumbnails(in_background=False)

    thumbnails.request([str(path)])
    thumbnails.request([str(path)])

    assert (thumbnails.get(str(path)), thumbnails.is_pending(str(path))) == (None, False)
    assert caplog.text.count(f"The picture {path} is not shown") == 1


def test_only_the_latest_pictures_are_kept(tmp_path):
    paths = [str(add_picture(tmp_path / f"{n}.png")) for n in range(CACHE_SIZE + 1)]
    thumbnails = Thumbnails(in_background=False)

    for path in paths:
        thumbnails.request([path, paths[0]])

    assert [path for path in paths if not thumbnails.get(path)] == [paths[1]]


def test_only_a_picture_that_was_replaced_is_decoded_again(tmp_path):
    paths = [str(add_picture(tmp_path / name)) for name in ("a.png", "b.png")]
    thumbnails = Thumbnails(in_background=False)
    thumbnails.request(paths)

    add_picture(tmp_path / "b.png", size=(300, 300))
    thumbnails.forget_changed()

    assert list(map(thumbnails.is_pending, paths)) == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("job", "seconds", "reason"),
    [(partial(os._exit, 1), 60, "stopped"), (partial(time.sleep, 600), 0.05, "took over")],
)
def test_a_worker_that_dies_or_hangs_is_replaced(tmp_path, job, seconds, reason):
    worker, picture = ProcessWorker(), str(add_picture(tmp_path / "a.png"))
    try:
        with pytest.raises(LibraryWorkerError, match=reason):
            list(worker.run(job, seconds))
        assert list(worker.run(partial(decode_picture, picture), 60)) == [load_thumbnail(picture)]
    finally:
        worker.stop()
