"""Grades Tower of Hanoi answers, and checks domino grids and card-stack scripts.

The settings of these functions are the keys of a record of `topple grade`, with `from_` for `from`.
A bad one is a `ValueError` that names it. No text of an answer raises.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from . import _native

__all__ = ["Grade", "Move", "Report", "check", "generate", "grade", "grade_many", "run", "solve"]

# Between two batches of so many answers, Ctrl-C is heard.
_BATCH = 2048
_RECORD_SETTINGS = (*_native.KEYS, "from_")

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_native.before_fork, after_in_parent=_native.after_fork, after_in_child=_native.after_fork
    )


@dataclass
class Grade:
    """A row of `topple grade --format jsonl`. `id` is that of its record, if it has one."""

    passed: bool
    verdict: str
    disks: int
    moves: int
    legal_moves: int
    optimal: int | None
    remaining: int | None
    first_illegal_move: int | None
    first_wasted_move: int | None
    code: str | None
    message: str | None
    judged: dict[str, int] | None
    rule: str | None
    notation: str | None
    notes: list[str]
    doubt: bool
    id: Any = None


class Move(NamedTuple):
    """Disk 1 is the smallest, and pegs count from 0."""

    disk: int
    source: int
    target: int


@dataclass
class Report:
    """A file's entry in `topple check --format json`."""

    diagnostics: list[dict[str, Any]]
    summary: dict[str, Any]
    notes: list[str] = field(default_factory=list)


def grade(text: str | None, **settings: object) -> Grade:
    """Grades one answer. With `extract=True`, its moves are found in a longer text."""
    return Grade(*_native.grade(text, settings), settings.get("id"))


def grade_many(records: Iterable[str | Mapping[str, Any] | None], **settings: object) -> list[Grade]:
    """Grades texts, or records with a `text`, in order and on all cores. A record's own settings win."""
    if isinstance(records, str | Mapping):
        raise TypeError("`records` must be many answers; `grade` takes one")
    if hasattr(type(records), "columns"):
        raise TypeError('`records` is a table; pass its rows, as in `frame.to_dict("records")`')
    grades = list[Grade]()
    remaining = (record if isinstance(record, Mapping) else {"text": record} for record in records)
    while batch := list(islice(remaining, _BATCH)):
        first = len(grades)
        answers = [_answer(index, record) for index, record in enumerate(batch, first)]
        rows = _native.grade_many(answers, settings, first)
        grades += (Grade(*row, record.get("id")) for row, record in zip(rows, batch, strict=True))
    return grades


def generate(disks: int | Iterable[int], count: int = 1, seed: int = 0, **settings: object) -> list[dict[str, Any]]:
    """Gives the records of `topple generate`. The settings are `scramble`, `pegs`, `rules` and `labels`."""
    for name, value in (("count", count), ("seed", seed)):
        if not 0 <= value < 2**64:
            raise ValueError(f"`{name}` is `{value}`: expected a whole number from 0")
    scramble = bool(settings.pop("scramble", False))
    sizes = disks if isinstance(disks, Iterable) and not isinstance(disks, str) else [disks]
    batches = (_native.generate({**settings, "disks": size}, count, seed, scramble) for size in sizes)
    return [json.loads(record) for batch in batches for record in batch]


def solve(**settings: object) -> Iterator[Move]:
    """Gives the moves of a shortest solution, one by one."""
    return map(Move._make, _native.solve(settings))


def check(text: str, language: str) -> Report:
    """Checks a text in the language `domino`, `hanoi` or `cards`."""
    return Report(**json.loads(_native.check(text, language)))


def run(text: str, language: str) -> str:
    """Gives what `topple run` prints, which is nothing for a text that cannot be read."""
    return _native.run(text, language)


def _answer(index: int, record: Mapping[str, Any]) -> tuple[object, dict[str, object]]:
    if "text" not in record:
        raise ValueError(f"records[{index}]: it has no `text`")
    return record["text"], {key: record[key] for key in _RECORD_SETTINGS if key in record}
