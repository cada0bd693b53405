"""Pairing codes, owners' tokens and the guest link."""

import time
from datetime import datetime

import pytest

from cabinet.core import pairing as rules
from cabinet.core.events import EventLog
from cabinet.core.pairing import Pairing, Role
from cabinet.errors import CabinetError
from cabinet.store import full_backup, pairings
from cabinet.store.state import State
from drivers.clock import SECOND, VirtualClock


class Rig:
    def __init__(self, folder, monkeypatch):
        self.clock, self.state, self.monkeypatch = VirtualClock(), State(folder), monkeypatch
        self.file = folder / pairings.FILE
        self.restart()

    def restart(self):
        self.state.database.flush()
        self.pairing = Pairing(self.state, self.clock, EventLog())

    def wait(self, seconds):
        self.clock.advance_to(self.clock.now() + seconds * SECOND)

    def set_time(self, day, hour, minute=0):
        now = datetime(2030, 6, day, hour, minute).timestamp()
        self.monkeypatch.setattr(time, "time", lambda: now)

    def pair(self):
        return self.pairing.pair(self.pairing.code().code)


@pytest.fixture
def rig(tmp_path, monkeypatch):
    rig = Rig(tmp_path / "state", monkeypatch)
    yield rig
    rig.state.close()


def test_a_code_pairs_one_device_and_may_be_typed_with_a_space(rig):
    code = rig.pairing.code().code
    token = rig.pairing.pair(f" {code[:3]} {code[3:]}")

    assert (rig.pairing.role_of(token), rig.pairing.count) == (Role.OWNER, 1)
    with pytest.raises(CabinetError, match="wrong, used or expired"):
        rig.pairing.pair(code)


def test_a_code_stays_the_same_until_it_expires(rig):
    code = rig.pairing.code().code
    rig.wait(299)
    assert rig.pairing.code() == (code, 1)
    rig.wait(1)
    with pytest.raises(CabinetError, match="expired"):
        rig.pairing.pair(code)


@pytest.mark.parametrize("text", ["", " ", "000000", "\ud800", "None"])
def test_nothing_pairs_or_has_a_role_before_a_code_or_a_link_exists(rig, text):
    with pytest.raises(CabinetError, match="wrong"):
        rig.pairing.pair(text)
    assert rig.pairing.role_of(text) is None
    assert not rig.file.exists()


def test_wrong_codes_lock_out_even_the_right_one_for_a_minute(rig):
    code = rig.pairing.code().code
    for _ in range(rules.ATTEMPTS_PER_DEVICE):
        with pytest.raises(CabinetError):
            rig.pairing.pair("wrong")
    rig.wait(59)
    with pytest.raises(CabinetError, match="Try again in 1 s"):
        rig.pairing.pair(code)
    rig.wait(1)
    assert rig.pairing.role_of(rig.pairing.pair(code)) is Role.OWNER


def guesses_checked(rig, devices, seconds):
    """Each device sends a wrong code every second. Returns how many were not locked out."""
    compared = []
    rig.monkeypatch.setattr(rules, "_digest", lambda text: compared.append(text) or text)
    for _ in range(seconds):
        rig.wait(1)
        rig.pairing.code()
        for device in devices:
            with pytest.raises(CabinetError):
                rig.pairing.pair("wrong", device)
    return compared.count("wrong")


def test_a_device_that_keeps_guessing_does_not_stop_another_from_pairing(rig):
    assert guesses_checked(rig, ["10.0.0.66"], seconds=600) == 50

    assert rig.pairing.pair(rig.pairing.code().code, "10.0.0.2")


def test_many_addresses_get_100_guesses_in_a_codes_lifetime(rig):
    assert guesses_checked(rig, [f"10.0.0.{n}" for n in range(30)], seconds=300) == 100


def test_a_token_survives_a_restart_and_only_its_hash_is_stored(rig):
    token = rig.pair()
    rig.restart()

    assert rig.pairing.role_of(token) is Role.OWNER
    assert token not in rig.file.read_text()
    assert rig.pairing.role_of(rig.pairing.file.value.owners[0]) is None
    assert rig.file.stat().st_mode & 0o777 == 0o600


def test_revoking_all_ends_every_token_the_code_and_the_link_for_good(rig):
    tokens = [rig.pair(), rig.pair(), rig.pairing.guest_token()]
    code = rig.pairing.code().code
    rig.pairing.revoke_all()

    with pytest.raises(CabinetError):
        rig.pairing.pair(code)
    rig.restart()
    assert [rig.pairing.role_of(token) for token in tokens] == [None] * 3


def test_signing_out_ends_one_pairing_and_one_too_many_ends_the_oldest(rig):
    tokens = [rig.pair() for _ in range(rules.MAX_PAIRINGS + 1)]
    rig.pairing.revoke(tokens[2])

    assert [token for token in tokens if not rig.pairing.role_of(token)] == [tokens[0], tokens[2]]


def test_a_revocation_that_cannot_be_written_still_outlasts_a_restart(rig):
    token = rig.pair()
    rig.state.database.flush()
    rig.file.with_name(f"{pairings.FILE}.partial").mkdir()
    rig.pairing.revoke_all()
    rig.state.database.flush()

    assert "free space" in rig.pairing.file.fault
    rig.restart()
    assert rig.pairing.role_of(token) is None


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"owners": 3}', b'{"guest": "\xff"}'])
def test_a_damaged_file_pairs_nobody_and_is_replaced(rig, content):
    rig.file.write_bytes(content)
    rig.restart()
    assert rig.pairing.count == 0
    token = rig.pair()
    rig.restart()
    assert rig.pairing.role_of(token) is Role.OWNER


def test_a_full_backup_does_not_bring_back_a_revoked_pairing(rig, tmp_path):
    token = rig.pair()
    rig.state.database.flush()
    full_backup.back_up(rig.state.directory, None, (), tmp_path / "all.zip")
    rig.pairing.revoke_all()
    rig.state.close()

    full_backup.restore(tmp_path / "all.zip", rig.state.directory, None)
    rig.state = State(rig.state.directory)
    rig.restart()

    assert rig.pairing.role_of(token) is None


def test_the_guest_link_lasts_past_midnight_and_a_restart_but_not_to_the_next_evening(rig):
    rig.set_time(1, 19)
    token = rig.pairing.guest_token()
    rig.set_time(2, 3)
    rig.restart()
    assert (rig.pairing.guest_token(), rig.pairing.role_of(token)) == (token, Role.GUEST)

    rig.set_time(2, 19)
    rig.restart()
    rig.pairing.update(is_playing=True)
    assert rig.pairing.role_of(token) is None
    assert rig.pairing.role_of(rig.pairing.guest_token()) is Role.GUEST


def test_the_guest_link_outlasts_the_morning_until_play_has_stopped_for_an_hour(rig):
    rig.set_time(1, 19)
    token = rig.pairing.guest_token()
    for minutes in range(4 * 60, 10 * 60, 55):
        rig.set_time(2, *divmod(minutes, 60))
        rig.pairing.update(is_playing=True)
        rig.restart()
        assert rig.pairing.role_of(token) is Role.GUEST

    rig.set_time(2, 11)
    assert rig.pairing.role_of(token) is None


def test_a_new_guest_link_ends_the_old_one_and_no_pairing(rig):
    owner, old = rig.pair(), rig.pairing.guest_token()
    new = rig.pairing.renew_guest_token()

    assert [*map(rig.pairing.role_of, (owner, old, new))] == [Role.OWNER, None, Role.GUEST]
