from typing import TypeAlias, final

from typing_extensions import Self

__all__ = [
    "FAILURE_KEYS",
    "KEYS",
    "Moves",
    "check",
    "failure",
    "generate",
    "grade",
    "grade_many",
    "last_reply",
    "main",
    "run",
    "solve",
]

FAILURE_KEYS: list[str]
KEYS: list[str]

# The fields of `topple.Grade`, without its `id`.
_Row: TypeAlias = tuple[
    bool,
    str,
    int,
    int,
    int,
    int | None,
    int | None,
    int | None,
    int | None,
    str | None,
    str | None,
    dict[str, int] | None,
    str | None,
    str | None,
    list[str],
    bool,
    list[dict[str, str]] | None,
]

@final
class Moves:
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[int, int, int]: ...

def grade(text: object, settings: dict[str, object]) -> _Row: ...
def grade_many(
    answers: list[tuple[object, dict[str, object]]], shared: dict[str, object], first: int
) -> list[_Row]: ...
def generate(settings: dict[str, object], count: int, seed: int, scramble: bool) -> tuple[list[str], str | None]: ...
def solve(settings: dict[str, object]) -> Moves: ...
def check(text: str, language: str) -> str: ...
def run(text: str, language: str) -> str: ...
def main(arguments: list[str]) -> int: ...
def last_reply(messages: str) -> str | None: ...
def failure(record: str) -> str | None: ...
