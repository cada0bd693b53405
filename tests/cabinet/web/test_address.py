import socket

import pytest

from cabinet.errors import CabinetError
from cabinet.web import address
from cabinet.web.address import ListenAddress

HEADINGS = "Iface\tDestination\tGateway\tFlags\tRefCnt\tUse\tMetric\tMask\tMTU\tWindow\tIRTT\n"
DEFAULT_ROUTE = "{}\t00000000\t00000000\t0001\t0\t0\t600\t00000000\t0\t0\t0\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "127.0.0.1:8080"),
        ("0.0.0.0", "0.0.0.0:8080"),
        (":9000", "127.0.0.1:9000"),
        ("9000", "127.0.0.1:9000"),
        ("localhost:0", "127.0.0.1:0"),
        ("::", "[::]:8080"),
        ("[::1]:81", "[::1]:81"),
    ],
)
def test_an_address_may_leave_out_its_host_or_its_port(text, expected):
    assert str(ListenAddress.parse(text)) == expected


@pytest.mark.parametrize("text", ["arcade", ":port", ":70000", "[::1", "http://127.0.0.1:80"])
def test_an_invalid_address_is_refused_with_examples(text):
    with pytest.raises(CabinetError, match="Give an IP address, a port or both"):
        ListenAddress.parse(text)


def test_a_port_in_use_is_named():
    with ListenAddress(port=0).open() as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CabinetError, match=f":{port}: Address already in use. Name another"):
            ListenAddress(port=port).open()


def test_the_urls_for_every_interface_are_its_addresses_and_then_its_name(tmp_path, monkeypatch):
    monkeypatch.setattr(address, "ROUTE_TABLE", table := tmp_path / "route")
    monkeypatch.setattr(socket, "gethostname", lambda: "arcade")
    table.write_text(HEADINGS)
    assert ListenAddress("0.0.0.0", 80).urls() == ["http://arcade.local"]

    table.write_text(HEADINGS + DEFAULT_ROUTE.format("gone0") + DEFAULT_ROUTE.format("lo"))

    assert ListenAddress("0.0.0.0").urls() == ["http://127.0.0.1:8080", "http://arcade.local:8080"]
