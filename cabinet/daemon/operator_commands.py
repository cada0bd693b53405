"""The `cabinet ctl` verbs that are a front end on the operator API."""

import json
import re
from typing import Any

from cabinet.core.operator import Operator
from cabinet.core.operator_settings import OPERATOR_SETTINGS
from cabinet.core.power import PowerAction
from cabinet.text import match_name

OPERATOR_VERBS = ("settings", "set", "reset", "credits", "audits", "delete", "power")
"""Each is a method of `OperatorCommands`."""
_PIN = "service.pin"


class OperatorCommands:
    """Converts each verb's words to an `Operator` call. Use it on the frame loop's thread."""

    def __init__(self, operator: Operator) -> None:
        self._operator = operator

    def settings(self) -> dict[str, Any]:
        values = {key: self._operator.get(key) for key in OPERATOR_SETTINGS}
        return values | {_PIN: values[_PIN] and "hidden"}

    def set(self, key: str, value: str) -> None:
        """`value` is JSON, except for the settings that are text."""
        key = match_name("setting", key, OPERATOR_SETTINGS)
        is_text = key == _PIN or isinstance(OPERATOR_SETTINGS[key].default, str)
        try:
            parsed = value if is_text else json.loads(value)
        except (ValueError, RecursionError):
            parsed = value  # so that the operator API says which type it expected
        self._operator.set(key, parsed)

    def reset(self, key: str) -> None:
        self._operator.set(match_name("setting", key, OPERATOR_SETTINGS), None)

    def credits(self, action: str) -> int:
        credits = self._operator.credits
        actions = {"add": credits.add_service_credit, "clear": credits.clear}
        actions[match_name("action", action, actions)]()
        return credits.balance

    def audits(self) -> dict[str, dict[str, str]]:
        return {section.title: section.rows for section in self._operator.audits()}

    def delete(self, what: str) -> None:
        """`what` is "audits", "GAME/scores[/PLACE]", "profile/ABC", or like "GAME/board/Maze"."""
        game, _, item = what.partition("/")
        if what == "audits":
            self._operator.clear_audits()
            return
        if game == "profile":
            self._operator.delete_profile(item.upper())
            return
        game = match_name("game", game, self._operator.game_titles)
        if item == "scores":
            self._operator.delete_score(game, None)
        elif place := re.fullmatch(r"scores/([0-9]{1,9})", item):
            self._operator.delete_score(game, int(place[1]) - 1)
        else:
            self._operator.delete_player_item(game, item)

    def power(self, action: str) -> None:
        actions = {action.name.lower(): action for action in PowerAction}
        self._operator.power_request = actions[match_name("action", action, actions)]
