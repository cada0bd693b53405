"""The owner's routes reach the verbs that they are meant to."""

import pytest

pytestmark = pytest.mark.long

PACK = b"Question,Right answer,Wrong 1,Wrong 2,Wrong 3\nHow many legs has an ant?,6,4,8,10\n"


def test_a_setting_is_changed_refused_and_reset(site, owner):
    def put(key, value):
        return owner.request("PUT", f"/api/settings/{key}", {"value": value})

    assert put("sound.volume", 35).status == 200
    assert "Invalid value for Volume" in put("sound.volume", 500).error
    assert put("programs", [{"name": "x", "command": ["true"]}]).status == 400
    assert site.daemon.ask("settings")["sound.volume"] == 35

    owner.request("DELETE", "/api/settings/sound.volume")

    assert site.daemon.ask("settings")["sound.volume"] == 80


def test_credits_and_audits_are_counted_and_cleared(owner):
    def service_credits():
        return owner.get("/api/audits").json["Whole cabinet"]["Service credits"]

    assert [owner.post("/api/credits").json for _ in range(2)] == [1, 2]
    assert (owner.request("DELETE", "/api/credits").json, service_credits()) == (0, "2")

    owner.request("DELETE", "/api/audits")

    assert service_credits() == "0"


def test_a_pack_is_added_with_its_options_and_removed_whatever_its_name(owner):
    added = owner.post("/api/packs?file=a.csv&name=..&grade=0&subject=science", PACK).json
    _, pack = owner.get("/api/packs").json

    assert added["pack"] == pack["name"] == ".."
    assert pack["for_children"] == pack["subjects"]["science"] == 1
    assert owner.request("DELETE", "/api/packs?name=..").json == {"removed": 1}


def test_an_empty_file_is_refused_by_its_name(owner):
    assert "a.csv is empty" in owner.post("/api/packs/preview?file=a.csv", b"").error
