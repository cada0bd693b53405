"""The verbs that describe the cabinet for the owner's pages."""

import json
from datetime import date, timedelta
from xml.etree import ElementTree

import pygame
import pytest

from cabinet.core.audits import DAYS_KEPT
from cabinet.core.operator_settings import OPERATOR_SETTINGS
from cabinet.errors import CabinetError
from games.kit.cues import Score


def described(served):
    return {setting["key"]: setting for setting in served.ask("describe-settings")}


def test_every_setting_is_described_and_its_last_choice_can_be_set(served):
    settings = described(served)
    assert list(settings) == list(OPERATOR_SETTINGS)
    for key, setting in settings.items():
        if setting["type"] in ("choice", "boolean"):
            assert setting["value"] in [choice["value"] for choice in setting["choices"]]
            value = setting["choices"][-1]["value"]
            served.ask("set", key, value if isinstance(value, str) else json.dumps(value))
            assert (described(served)[key]["value"], setting["changed"]) == (value, False)
    assert described(served)["sound.volume"]["changed"]
    assert settings["games.off"]["choices"] == [{"value": "toy", "label": "Toy"}]


def test_a_value_between_the_steps_is_a_choice_and_the_pin_is_hidden(served):
    served.ask("set", "sound.volume", "33")
    served.ask("set", "service.pin", "8642")

    assert {"value": 33, "label": "33%"} in described(served)["sound.volume"]["choices"]
    assert described(served)["service.pin"]["value"] == "hidden"
    assert "8642" not in json.dumps(described(served))


def test_faults_are_listed_and_only_those_that_are_over_are_cleared(served):
    faults = served.cabinet.machine.other_faults
    faults.update(old="It was broken.", new="It is broken.")
    served.wait_for_frame()
    del faults["old"]
    served.wait_for_frame()

    assert {f["part"]: f["active"] for f in served.ask("faults")} == {"old": False, "new": True}
    served.ask("clear-faults")
    assert [fault["text"] for fault in served.ask("faults")] == ["It is broken."]


def test_scores_are_listed_and_one_is_deleted_by_its_place(served):
    scores = served.cabinet.context.scores
    for points in (10, 30, 20):
        scores.add("toy", Score(1, points, "Easy"), "ANN")
    scores.awaiting_initials = False
    served.ask("delete", "toy/scores/2")
    for place in (0, 3):
        with pytest.raises(CabinetError, match=f"no score in place {place}"):
            served.ask("delete", f"toy/scores/{place}")

    rows = [{"initials": "ANN", "points": points, "level": "Easy"} for points in (30, 10)]
    assert served.ask("scores") == [{"game": "toy", "title": "Toy", "scores": rows}]


def test_plays_are_counted_by_day_and_old_days_are_dropped(served, monkeypatch):
    class Date(date):
        today = staticmethod(lambda: today)

    monkeypatch.setattr("cabinet.core.audits.date", Date)
    cabinet = served.cabinet
    for day in (*range(DAYS_KEPT + 2), DAYS_KEPT + 3, DAYS_KEPT + 3):
        today = date(2030, 1, 1) + timedelta(days=day)
        cabinet.start("toy")
        cabinet.stick1.tap("fire")

    plays = served.ask("plays")
    assert (plays["titles"], len(plays["days"])) == ({"toy": "Toy"}, DAYS_KEPT)
    assert plays["days"][-3:] == [
        {"date": "2030-02-01", "plays": {"toy": 1}},
        {"date": "2030-02-02", "plays": {}},
        {"date": "2030-02-03", "plays": {"toy": 2}},
    ]
    assert sum(audit.startswith("plays:") for audit in cabinet.state.audits()) == DAYS_KEPT
    served.ask("delete", "audits")
    assert not any(day["plays"] for day in served.ask("plays")["days"])


def test_a_frame_is_the_pictures_pixels(served):
    result, data = served.download("frame")

    picture = served.cabinet.picture()
    assert (result["width"], result["height"], result["format"]) == (640, 360, "BGRX")
    received = pygame.image.frombytes(data, (640, 360), "BGRA")
    assert pygame.image.tobytes(received, "RGB") == pygame.image.tobytes(picture, "RGB")


def test_the_wiring_chart_is_that_of_the_running_settings(toy_game, boot, serve):
    chart = serve(boot('[inputs.stick1]\nkind = "joystick"\npins = { fire = 5 }\n')).ask("wiring")

    (board,) = chart["boards"]
    assert ["stick1", "fire", "GPIO5", "29"] in board["rows"]
    assert any("3.3" in warning for warning in chart["warnings"])
    assert "fire" in "".join(ElementTree.fromstring(chart["svg"]).itertext())
