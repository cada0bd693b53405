"""Decoding users' files, and suggesting words."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet.errors import CabinetError
from cabinet.text import UnreadableFileError, decode, did_you_mean, escape_controls, read_text

ENGLISH = "Which river flows through London? | Thames | Severn | Trent | Mersey\n" * 5
WORDS = ["Café", "Zürich", "Señor", "£5", "€5", "Århus", "Œuvre", "Álava", "½", "“it’s”", "Forlì"]


@pytest.mark.parametrize("word", [*WORDS, "Ã©", "voilÃ ", "Łódź", "東京", "😀"])
@pytest.mark.parametrize("lines", [0, 5, 5000], ids=["alone", "short", "past-200-kb"])
def test_utf_8_with_one_accented_word_is_never_altered(word, lines):
    text = "Which river flows through London? | Thames | Severn\n" * lines + word
    assert decode(text.encode()) == (text, "utf-8")


@pytest.mark.parametrize("word", [*WORDS, "IRMÃ E IRMÃO", "l’été à Nîmes", "&amp; ’é"])
def test_windows_1252_with_one_accented_word_is_read(word):
    text = f"{ENGLISH}Which is it? | {word} | a | b | c\n"
    assert decode(text.encode("cp1252")).text == text


@pytest.mark.parametrize("utf_8", [*WORDS, "Москва", "😀"])
@pytest.mark.parametrize("windows", ["Genève", "Señor", "“£5”"])
def test_a_file_that_mixes_utf_8_and_windows_1252_lines_is_read(utf_8, windows):
    first, second = f"{ENGLISH}Is it {utf_8}?\n", f"Is it {windows}?\n"
    assert decode(first.encode() + second.encode("cp1252")).text == first + second


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Jakie miasto jest stolicą Polski?,Łódź,Kraków,Gdańsk,Warszawa\n", "cp1250"),
        ("Какой город столица России?,Москва,Казань,Сочи,Омск\n", "cp1251"),
        ("Ποια είναι η πρωτεύουσα;,Αθήνα,Πάτρα\n", "cp1253"),
        ("Türkiye'nin başkenti neresidir?,İstanbul,Iğdır,Muğla,Ankara\n", "cp1254"),
        ("Question;Right;Wrong\nEn yüksek dağ hangisi?;Ağrı;Kaçkar;Uludağ\n", "cp1254"),
        ("Kuri upė teka per Vilnių?;Neris;Nemunas;Šešupė;Venta\n", "cp1257"),
        ("מהי בירת צרפת?;פריז;לונדון;רומא;מדריד\n", "cp1255"),
        ("ما هي عاصمة مصر؟;القاهرة;دمشق;بغداد;الرباط\n", "cp1256"),
        ("中国的首都是哪里？;北京;上海;广州;南京\n", "gbk"),
        ("한국의 수도는 어디입니까?;서울;부산;대구;인천\n", "cp949"),
        ("日本の首都はどこですか,東京,大阪,京都,奈良\n", "cp932"),
        *(
            ("Who wrote Les Misérables?\n", f"utf-{name}")
            for name in ("8-sig", "16", "16-le", "32")
        ),
    ],
)
def test_other_encodings_are_detected_and_can_be_named(text, encoding):
    decoded = decode(text.encode(encoding))
    assert decoded.text == text
    assert decode(text.encode(encoding), decoded.encoding) == decoded


@pytest.mark.parametrize("text", ["a = 1\n\x1a", "\x1b[1mWhat?\x1b[0m", "Why?\n" + "\0" * 50, ""])
def test_control_codes_and_padding_do_not_make_a_text_file_binary(text):
    assert decode(text.encode()).text == text


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (bytes(range(256)), None, "not plain text"),
        (b"caf\xe9!", "utf-8", "not utf-8 .*0xe9"),
        (b"cafe", "klingon", "unknown encoding: klingon"),
        (b"cafe", "hex", "not a text encoding"),
    ],
)
def test_bytes_that_cannot_be_decoded_are_rejected_with_the_cause(data, encoding, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        decode(data, encoding)


def test_an_error_from_reading_names_the_file(tmp_path):
    with pytest.raises(CabinetError, match=r"lost\.txt: there is no such file"):
        read_text(tmp_path / "lost.txt", max_megabytes=1)


def test_a_pipe_is_read_unless_nothing_is_written_to_it(tmp_path, monkeypatch):
    ours, theirs = os.pipe()
    os.write(theirs, b"Hello")
    os.close(theirs)
    assert read_text(Path(f"/dev/fd/{ours}"), max_megabytes=1) == "Hello"
    os.close(ours)

    monkeypatch.setattr("cabinet.text.PIPE_TIMEOUT_SECONDS", 0)
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(CabinetError, match="nothing was written"):
        read_text(tmp_path / "pipe", max_megabytes=1)


def test_control_characters_are_escaped_and_other_text_is_kept():
    assert escape_controls("Łódź\x1b[2J\x9b\n\u202e😀") == r"Łódź\x1b[2J\x9b\n\u202e😀"


def test_the_daemon_detects_an_encoding_only_when_its_configuration_has_changed(tmp_path):
    script = """
import sys
from pathlib import Path
from cabinet.core.configuration import Configuration
from cabinet.store.state import State
state = State(Path("state"))
Configuration(None, state, simulated=True)
configuration = Configuration(Path("cabinet.toml"), state, simulated=True)
state.commit()
state.close()
print(ascii(configuration.settings.sound.device), bool({"chardet", "ftfy"} & sys.modules.keys()))
"""

    def start_with(device):
        text = f'[sound]\r\ndevice = "{device}"\r\n'
        (tmp_path / "cabinet.toml").write_bytes(text.encode("cp1252"))
        return subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)

    assert start_with("Café") == "'Caf\\xe9' True\n"
    assert start_with("Café") == "'Caf\\xe9' False\n"
    assert start_with("Cafè") == "'Caf\\xe8' True\n"


def test_only_a_close_word_is_suggested():
    assert did_you_mean("volum", ["device", "volume"]) == 'Did you mean "volume"?'
    assert did_you_mean("xyz", ["device", "volume"]) == ""
