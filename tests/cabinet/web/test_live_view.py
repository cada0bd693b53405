import asyncio
import io
import json

from PIL import Image

from cabinet.web import live_view
from cabinet.web.daemon_client import DaemonClient
from cabinet.web.live_view import LiveView


def test_viewers_share_one_frame_in_its_true_colours(tmp_path, monkeypatch):
    monkeypatch.setattr(live_view, "MIN_INTERVAL_SECONDS", 0.001)
    requests = []

    async def daemon(reader, writer):
        requests.append(json.loads(await reader.readline()))
        result = {"width": 1, "height": 1, "format": "BGRX", "size": 4}
        writer.write(json.dumps({"result": result}).encode() + b"\n")
        writer.write(bytes([len(requests), 20, 30, 0]))
        writer.close()

    async def watch():
        async with await asyncio.start_unix_server(daemon, "control"):
            view = LiveView(DaemonClient("control"))
            together = await asyncio.gather(*(view.next_picture() for _ in range(4)))
            return [*together, await view.next_picture()]

    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    pixels = [
        Image.open(io.BytesIO(picture.png)).getpixel((0, 0)) for picture in asyncio.run(watch())
    ]

    assert pixels == [(30, 20, 1)] * 4 + [(30, 20, 2)]
    assert requests == [["frame"], ["frame"]]
