"""Grades Tower of Hanoi answers, and checks domino grids and card-stack scripts.

The settings of these functions are the keys of a record of `topple grade`, with `from_` for `from`.
A bad one is a `ValueError` that names it. No text of an answer raises.
"""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from . import _native

__all__ = ["Grade", "Move", "Report", "check", "generate", "grade", "grade_many", "run", "solve"]

# Between two batches of so many answers, Ctrl-C is heard.
_BATCH = 2048
_RECORD_SETTINGS = (*_native.KEYS, "from_")

# An answer is a string, a chat message, or a list of messages or content blocks.
_Text = str | Mapping[str, Any] | Sequence[Any] | None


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
    diagnosis: list[dict[str, str]] | None = None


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


def grade(text: _Text, **settings: object) -> Grade:
    """Grades one answer. With `extract=True`, its moves are found in a longer text."""
    return _grade(_native.grade(_reply(text), settings), settings.get("id"))


def grade_many(records: Iterable[_Text], **settings: object) -> list[Grade]:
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
        grades += (
            _unless_failed(_grade(row, record.get("id")), record) for row, record in zip(rows, batch, strict=True)
        )
    return grades


def generate(disks: int | Iterable[int], count: int = 1, seed: int = 0, **settings: object) -> list[dict[str, Any]]:
    """Gives the records of `topple generate`. The settings are `scramble`, `pegs`, `rules` and `labels`."""
    for name, value in (("count", count), ("seed", seed)):
        if not 0 <= value < 2**64:
            raise ValueError(f"`{name}` is `{value}`: expected a whole number from 0")
    scramble = bool(settings.pop("scramble", False))
    sizes = disks if isinstance(disks, Iterable) and not isinstance(disks, str) else [disks]
    puzzles = list[dict[str, Any]]()
    for size in sizes:
        records, shortage = _native.generate({**settings, "disks": size}, count, seed, scramble)
        puzzles += map(json.loads, records)
        if shortage:
            warnings.warn(shortage, stacklevel=2)
    return puzzles


def solve(**settings: object) -> Iterator[Move]:
    """Gives the moves of a shortest solution, one by one."""
    return map(Move._make, _native.solve(settings))


def check(text: str, language: str) -> Report:
    """Checks a text in the language `domino`, `hanoi` or `cards`."""
    return Report(**json.loads(_native.check(text, language)))


def run(text: str, language: str) -> str:
    """Gives what `topple run` prints, which is nothing for a text that cannot be read."""
    return _native.run(text, language)


def _grade(row: "_native._Row", id: Any) -> Grade:
    return Grade(*row[:-1], id=id, diagnosis=row[-1])


def _answer(index: int, record: Mapping[str, Any]) -> tuple[object, dict[str, object]]:
    settings = {key: record[key] for key in _RECORD_SETTINGS if key in record}
    if _failure(record):
        return None, settings
    if "text" not in record:
        raise ValueError(f"records[{index}]: it has no `text`")
    return _reply(record["text"]), settings


def _reply(text: object) -> object:
    """The last reply of a chat. Any other value is left as it is."""
    is_chat = isinstance(text, list | tuple | Mapping) or getattr(text, "ndim", 0) == 1
    reply = _native.last_reply(_as_json(text)) if is_chat else None
    return text if reply is None else reply


def _failure(record: Mapping[str, Any]) -> str | None:
    signs = {key: record[key] for key in _native.FAILURE_KEYS if key in record}
    return _native.failure(_as_json(signs)) if signs else None


def _unless_failed(grade: Grade, record: Mapping[str, Any]) -> Grade:
    failure = _failure(record)
    return replace(grade, passed=False, verdict="not-graded", message=failure) if failure else grade


def _as_json(value: object) -> str:
    def plain(other: Any) -> object:
        """NumPy has `tolist`, and the clients of most models have `model_dump`."""
        for method in ("tolist", "model_dump"):
            if hasattr(other, method):
                return getattr(other, method)()
        if isinstance(other, Mapping):
            return dict(other)
        return None if type(other).__name__ == "NAType" else str(other)

    return json.dumps(value, default=plain, skipkeys=True)
