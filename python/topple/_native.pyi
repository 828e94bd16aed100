from typing import TypeAlias, final

from typing_extensions import Self

__all__ = [
    "KEYS",
    "Moves",
    "after_fork",
    "before_fork",
    "check",
    "generate",
    "grade",
    "grade_many",
    "main",
    "run",
    "solve",
]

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
]

@final
class Moves:
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[int, int, int]: ...

def grade(text: str | None, settings: dict[str, object]) -> _Row: ...
def grade_many(
    answers: list[tuple[object, dict[str, object]]], shared: dict[str, object], first: int
) -> list[_Row]: ...
def generate(settings: dict[str, object], count: int, seed: int, scramble: bool) -> list[str]: ...
def solve(settings: dict[str, object]) -> Moves: ...
def check(text: str, language: str) -> str: ...
def run(text: str, language: str) -> str: ...
def main(arguments: list[str]) -> int: ...
def before_fork() -> None: ...
def after_fork() -> None: ...
