"""A game's overlay file, which labels the keys of a phone's hand controller."""

import pytest

from cabinet.emulators.overlay import read_overlay


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_the_file_beside_the_rom_is_read_and_a_misspelt_control_is_named(
    tmp_path, caplog, encoding, newline
):
    text = 'key_5 = "Café <b>"\nkey_1 = 100\nkey_entre = "Go"\n'
    (tmp_path / "Mr. Cave.overlay.toml").write_text(text, encoding, newline=newline)

    assert read_overlay(tmp_path / "Mr. Cave.int") == {"key_1": "100", "key_5": "Café <b>"}
    assert 'Did you mean "key_enter"?' in caplog.text


def test_a_missing_or_invalid_file_gives_no_labels(tmp_path, caplog):
    assert (read_overlay(tmp_path / "cave.int"), caplog.text) == ({}, "")
    (tmp_path / "cave.overlay.toml").write_text("key_5 = Pick up\n")

    assert read_overlay(tmp_path / "cave.int") == {}
    assert "cave.overlay.toml is not used" in caplog.text
    assert "line 1" in caplog.text
