"""Turns the audit counters into a report for the operator."""

from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from cabinet.store.state import State
from drivers.controls import COINS

MAX_PROGRAM_ROWS = 9
DAYS_KEPT = 30
"""Plays are counted by day for this many of the latest days that had any."""
_PLAYS = "plays"


class AuditSection(NamedTuple):
    """One page of the report: values by label. `game` is set if it covers a single game."""

    title: str
    rows: dict[str, str]
    game: str | None = None


def count_play(state: State, game: str) -> None:
    """Count one start of a game or a program under today's date."""
    today, audits = date.today().isoformat(), state.audits()
    state.count(f"{_PLAYS}:{today}:{game}")
    days = {audit: audit.split(":")[1] for audit in audits if audit.startswith(f"{_PLAYS}:")}
    kept = sorted({*days.values()} - {today}, reverse=True)[: DAYS_KEPT - 1]
    for audit, day in days.items():
        if day != today and day not in kept:
            state.delete_audit(audit)


def plays_by_day(counts: Counter[str], systems: Collection[str]) -> dict[str, dict[str, int]]:
    """Return the plays of each game on each of the last `DAYS_KEPT` dates, oldest first.

    ROMs, which have names such as "nes/Deep Cave", are counted under their system.
    """
    dates = (date.today() - timedelta(days=ago) for ago in reversed(range(DAYS_KEPT)))
    days: dict[str, dict[str, int]] = {day.isoformat(): {} for day in dates}
    for audit, count in counts.items():
        kind, _, rest = audit.partition(":")
        day, _, game = rest.partition(":")
        if kind == _PLAYS and day in days:
            name = system if (system := game.partition("/")[0]) in systems else game
            days[day][name] = days[day].get(name, 0) + count
    return days


def audit_report(
    counts: Counter[str], titles: dict[str, str], held: int, system_titles: dict[str, str]
) -> list[AuditSection]:
    """Return the sections that have rows, given the games' titles and the credits held."""
    sections = [
        AuditSection("Whole cabinet", _cabinet_rows(counts)),
        *(AuditSection(title, _game_rows(counts, game), game) for game, title in titles.items()),
        AuditSection("Credit balance", _balance_rows(counts, held)),
        AuditSection("Coins by slot", _coin_rows(counts)),
        AuditSection("ROMs played", _system_rows(counts, system_titles)),
        AuditSection("Other programs run", _program_rows(counts)),
    ]
    return [section for section in sections if section.rows]


def _cabinet_rows(counts: Counter[str]) -> dict[str, str]:
    return {
        "Coins": f"{_total(counts, 'coins'):,}",
        "Service credits": f"{counts['service credits']:,}",
        "Credits spent": f"{counts['credits spent']:,}",
        "Credits refunded": f"{counts['credits refunded']:,}",
        "Credits cleared": f"{counts['credits cleared']:,}",
        "Wrong PINs": f"{counts['wrong PINs']:,}",
        "Games started": f"{_total(counts, 'games'):,}",
        "Time played": _format_duration(_total(counts, "seconds")),
    }


def _balance_rows(counts: Counter[str], held: int) -> dict[str, str]:
    return {
        "Carried over": f"{counts['credits carried over']:,}",
        "+ Bought": f"{counts['credits bought']:,}",
        "+ Given": f"{counts['service credits']:,}",
        "+ Refunded": f"{counts['credits refunded']:,}",
        "- Spent": f"{counts['credits spent']:,}",
        "- Cleared": f"{counts['credits cleared']:,}",
        "= Held now": f"{held:,}",
    }


def _game_rows(counts: Counter[str], game: str) -> dict[str, str]:
    started, seconds = counts[f"games:{game}"], counts[f"seconds:{game}"]
    return {
        "Started": f"{started:,}",
        "Finished": f"{counts[f'finished:{game}']:,}",
        "Abandoned": f"{counts[f'abandoned:{game}']:,}",
        "Crashed": f"{counts[f'crashes:{game}']:,}",
        "Share of all games": f"{started / max(1, _total(counts, 'games')):.0%}",
        "Time played": _format_duration(seconds),
        "Average game": _format_duration(seconds // max(1, started)),
    }


def _coin_rows(counts: Counter[str]) -> dict[str, str]:
    """Empty unless a slot other than the first has been used."""
    coins = [counts[f"coins:{slot}"] for slot in COINS]
    return {f"Slot {n}": f"{count:,}" for n, count in enumerate(coins, 1)} if any(coins[1:]) else {}


def _system_rows(counts: Counter[str], titles: dict[str, str]) -> dict[str, str]:
    """The most played systems. Each ROM is also counted among the programs."""
    audits = ((*audit.partition(":"), count) for audit, count in counts.most_common())
    rows = [(name, count) for kind, _, name, count in audits if kind == "systems"]
    return {titles.get(name, name): f"{count:,}" for name, count in rows[:MAX_PROGRAM_ROWS]}


def _program_rows(counts: Counter[str]) -> dict[str, str]:
    audits = (audit.partition(":") for audit, _ in counts.most_common())
    return {
        name: f"{counts[f'programs:{name}']:,}, {counts[f'program failures:{name}']:,} failed"
        for name in [name for kind, _, name in audits if kind == "programs"][:MAX_PROGRAM_ROWS]
    }


def _total(counts: Counter[str], kind: str) -> int:
    return sum(count for audit, count in counts.items() if audit.startswith(f"{kind}:"))


def _format_duration(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
