"""Stores a cabinet's question packs in the content store that Powerplay deals from."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from cabinet.errors import CabinetError
from cabinet.questions.cleanup import quoted
from cabinet.questions.records import ProgressTracker, no_progress
from cabinet.store.content import ContentStore, Entry
from games.powerplay.questions import (
    BUILT_IN_GRADES,
    CHILD_GRADE,
    PACK_SEPARATOR,
    SHELVES,
    Question,
    Subject,
    built_in,
    shelf,
)
from games.powerplay.rules.warriors import GRADES

BUILT_IN = "built-in"


def built_in_questions() -> list[Question]:
    """All of the questions that ship with Powerplay."""
    return [q for subject in Subject for grade in BUILT_IN_GRADES for q in built_in(subject, grade)]


class PackStore:
    """The question packs in one state directory. It is safe to use while a daemon runs."""

    def __init__(self, state_dir: Path) -> None:
        self._store = ContentStore(state_dir, "powerplay")

    def add(
        self, pack: str, questions: Sequence[Question], track: ProgressTracker = no_progress
    ) -> int:
        """Add the questions that no pack has yet, in one transaction, and return how many."""
        if not pack or pack == BUILT_IN:
            raise CabinetError(f"A pack cannot be called {quoted(pack)}. Rename it with --name.")
        known = {question.digest() for question in built_in_questions()}
        for name in SHELVES:
            known.update(key.rpartition(PACK_SEPARATOR)[2] for key in self._store.keys(name))
        # Build the whole list first, so that a running daemon waits only briefly for the database.
        entries = []
        for question in track(questions, len(questions), "Adding"):
            if (digest := question.digest()) not in known:
                known.add(digest)
                key = pack + PACK_SEPARATOR + digest
                entries.append(Entry(shelf(question.subject, question.grade), key, question))
        return self._store.add(pack, entries)

    def remove(self, pack: str) -> int:
        """Remove a pack, and return how many questions it had."""
        if pack == BUILT_IN:
            raise CabinetError("The built-in questions cannot be removed.")
        return self._store.remove(self._resolve_name(pack))

    def counts(self) -> dict[str, Counter[tuple[Subject | None, int | None]]]:
        """The number of questions by pack, built-in first, and then by subject and grade."""
        counts = {BUILT_IN: Counter((q.subject, q.grade) for q in built_in_questions())}
        for pack, shelves in sorted(self._store.packs().items()):
            counts[pack] = Counter({SHELVES[name]: count for name, count in shelves.items()})
        return counts

    def listing(self) -> list[dict[str, Any]]:
        """Each pack's totals by subject and by grade, as JSON."""
        packs = []
        for name, counts in self.counts().items():
            by_subject, by_grade = Counter[Subject | None](), Counter[int | None]()
            for (subject, grade), count in counts.items():
                by_subject[subject] += count
                by_grade[grade] += count
            packs.append(
                {
                    "name": name,
                    "questions": counts.total(),
                    "subjects": {subject.value: by_subject[subject] for subject in Subject},
                    "grades": {str(grade): by_grade[grade] for grade in GRADES},
                    "any_subject": by_subject[None],
                    "any_grade": by_grade[None],
                    "for_children": by_grade[CHILD_GRADE],
                }
            )
        return packs

    def questions(self, pack: str) -> list[Question]:
        """All of the questions in a pack."""
        if pack == BUILT_IN:
            return built_in_questions()
        entries = self._store.entries(self._resolve_name(pack))
        return [msgspec.convert(entry.item, Question) for entry in entries]

    def _resolve_name(self, name: str) -> str:
        """Accept a pack's name, or the path of the file that it was imported from."""
        packs = self._store.packs()
        for candidate in (name, Path(name).stem):
            if candidate in packs:
                return candidate
        raise CabinetError(f"There is no pack called {quoted(name)}. See `cabinet questions list`.")
