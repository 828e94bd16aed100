"""The installed module, against the installed command."""

import dataclasses
import gzip
import io
import json
import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import topple

ROOT = Path(__file__).parents[2]
TOPPLE = Path(sys.executable).with_name("topple")
RIGHT = "A -> B\nA -> C\nB -> C"


def command(*arguments, given=""):
    return subprocess.run([TOPPLE, *arguments], input=given, capture_output=True, text=True, check=False)


def answers():
    """The models' answers of the corpus if there is one, and always the hard ones."""
    lines = (ROOT / "tests/data/hard.jsonl").read_bytes().splitlines()
    if corpus := os.environ.get("TOPPLE_CORPUS"):
        lines += gzip.decompress(Path(corpus, "model-answers/answers.jsonl.gz").read_bytes()).splitlines()
    return [json.loads(line) for line in lines]


def rows_of(records):
    return [dataclasses.asdict(grade) for grade in topple.grade_many(records, extract=True, diagnose=True)]


def row_of(record):
    settings = {key: record[key] for key in ("disks", "start", "from", "to") if key in record}
    grade = topple.grade(record["text"], extract=True, diagnose=True, **settings)
    return dataclasses.asdict(grade) | {"id": record["id"]}


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_the_rows_are_the_commands_from_threads_and_after_a_fork():
    records = answers()
    lines = "\n".join(map(json.dumps, records))
    printed = command("grade", "-", "--extract", "--diagnose", "--format", "jsonl", given=lines)
    expected = [json.loads(line) for line in printed.stdout.splitlines()]
    huge = "A -> B\nB -> A\n" * 200_000
    assert len(expected) == len(records) and topple.grade(huge, disks=1).moves == 400_000
    with ThreadPoolExecutor(4) as threads:
        threaded = threads.map(row_of, records)
        with multiprocessing.get_context("fork").Pool(2) as children:
            assert children.apply_async(rows_of, [records]).get(120) == expected
            assert children.apply_async(topple.grade, [huge], {"disks": 1}).get(120).moves == 400_000
        assert list(threaded) == expected


FORKING = """
import multiprocessing, sys, threading
from concurrent.futures import ThreadPoolExecutor
import topple

ballast = b"x" * (600 << 20)
is_done = threading.Event()

def work():
    assert topple.grade("<think>Hm.</think> Move disk 1 from A to D", disks=1, pegs=4, rules="cyclic", extract=True)
    assert topple.grade_many(["A -> C"] * 4, disks=1)[0].passed

def grade_on():
    while not is_done.is_set():
        work()

def start(_):
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join()
    return child.exitcode

with ThreadPoolExecutor(6) as threads:
    for _ in range(int(sys.argv[1])):
        threads.submit(grade_on)
    with ThreadPoolExecutor(4) as starters:
        codes = list(starters.map(start, range(60)))
    is_done.set()
print(sum(code in (0, None) for code in codes))
"""


@pytest.mark.parametrize("graders", [0, 2])
def test_a_large_process_forks_from_four_threads(graders):
    ran = subprocess.run(
        [sys.executable, "-c", FORKING, str(graders)], capture_output=True, text=True, timeout=300, check=True
    )
    assert ran.stdout == "60\n", ran.stderr


def test_the_last_reply_of_a_chat_counts_and_a_failed_request_is_not_graded():
    blocks = [{"type": "thinking", "thinking": "A -> C"}, {"type": "text", "text": RIGHT}]
    chat = [{"role": "user", "content": "A -> C"}, {"role": "assistant", "content": blocks}]
    assert all(topple.grade(text, disks=2).passed for text in (chat, blocks, chat[1], np.array(chat)))
    records = [chat, {"text": chat, "error": pd.NA}, {"error": {"message": "slow down"}}]
    grades = topple.grade_many(records, disks=2)
    assert [grade.verdict for grade in grades] == ["optimal", "optimal", "not-graded"]
    assert grades[2].message.endswith("slow down")


def test_generate_warns_if_puzzles_must_come_again():
    with pytest.warns(UserWarning, match="only 6 different"):
        assert len({puzzle["prompt"] for puzzle in topple.generate(3, count=7)}) == 6


def test_no_text_raises_and_a_grade_can_be_pickled():
    for text in ["", None, float("nan"), pd.NA, "\ud83d", "\0", "[" * 10_000, f"\ufeff{RIGHT}\n# \udfff"]:
        grade = topple.grade(text, disks=2)
        assert grade.passed == (RIGHT in str(text)) and pickle.loads(pickle.dumps(grade)) == grade


def test_what_is_no_text_is_refused():
    for call in (lambda: topple.grade(3, disks=2), lambda: topple.grade_many([{"text": [RIGHT]}], disks=2)):
        with pytest.raises(TypeError, match="str"):
            call()


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({}, "`disks`"),
        ({"disks": 0}, "`disks`"),
        ({"disks": 2, "from_": "Q", "labels": [0, 1, 2]}, "`from`"),
        ({"disk": 2}, "`disk`"),
        ({"disks": 2, "template": "{from}{to}"}, "`labels`"),
        ({"disks": 2, "extract": "x"}, "`extract`"),
        ({"disks": 2, "answer_pattern": re.compile("(.*)")}, "`answer_pattern` .* not Pattern"),
        ({"disks": 2, "answer_pattern": "(\ud83d)"}, "`answer_pattern` has a lone surrogate"),
        ({"disks": 2, "labels": ["A", "B", "\ud83d"]}, "`labels` has a lone surrogate"),
        ({"disks": 2, "labels": {"A", "B", "C"}}, "`labels` .* not set"),
    ],
)
def test_a_bad_setting_is_named(settings, name):
    for call in (
        lambda: topple.grade(RIGHT, **settings),
        lambda: topple.grade_many([RIGHT], **settings),
        lambda: topple.solve(**settings),
    ):
        with pytest.raises(ValueError, match=name):
            call()


@pytest.mark.parametrize("index", [0, 3000])
@pytest.mark.parametrize(
    ("record", "error", "cause"),
    [
        ({"text": RIGHT, "disks": "two"}, ValueError, "`disks` is `two`"),
        ({"text": RIGHT, "template": "{from}{to}"}, ValueError, "`labels`"),
        ({"reply": RIGHT}, ValueError, "no `text`"),
        ({"text": 1.5}, TypeError, "not float"),
    ],
)
def test_the_first_bad_record_is_named(record, error, cause, index):
    with pytest.raises(error, match=rf"^records\[{index}\]: .*{cause}"):
        topple.grade_many([RIGHT] * index + [record, RIGHT, record], disks=2)


def test_a_data_frame_gives_the_same_grades_however_it_was_saved(tmp_path):
    puzzles = topple.generate(3, 2) + topple.generate(4, 2, 1, scramble=True, pegs=4)
    puzzles += topple.generate(2, 2, 2, rules="cyclic", labels=[0, 1, 2])
    records = [{**puzzle, "text": text} for puzzle in puzzles for text in (puzzle["solution"], None)]
    records[0]["budget"] = 1
    expected = topple.grade_many(records, budget=100)
    assert [grade.passed for grade in expected] == [False, False] + [True, False] * 5
    frame, saved = pd.DataFrame(records), tmp_path / "answers.csv"
    frame.to_csv(saved)
    # Parquet gives each list back as an array.
    arrays = frame.assign(labels=frame.labels.map(np.array))
    reread = [pd.read_csv(io.StringIO(version.to_csv())) for version in (frame, arrays)]
    for version in (frame, frame.convert_dtypes(), arrays, *reread):
        rows = version.to_dict("records")
        assert topple.grade_many(rows, budget=np.int64(100), extract=np.False_, to=pd.NA) == expected
    assert list(pd.DataFrame(expected).verdict) == [grade.verdict for grade in expected]
    printed = command("grade", saved, "--budget", "100", "--format", "jsonl").stdout
    assert [topple.Grade(**json.loads(line)) for line in printed.splitlines()] == expected
    with pytest.raises(TypeError, match="to_dict"):
        topple.grade_many(frame)
    position = np.array([np.array([2]), np.array([1]), np.array([], int)], object)
    assert topple.grade("A -> C\nB -> C", start=position).verdict == "optimal"


def test_generate_solve_check_and_run_are_the_commands():
    printed = command("generate", "--disks", "3..4", "--count", "2", "--seed", "5", "--scramble", "--pegs", "4").stdout
    assert topple.generate(range(3, 5), 2, 5, scramble=True, pegs=4) == [
        json.loads(line) for line in printed.splitlines()
    ]
    named = json.loads(command("generate", "--disks", "2", "--labels", "Oak,Elm,Fir").stdout)
    assert [named] == topple.generate(2, labels=["Oak", "Elm", "Fir"]) and "Oak" in named["solution"]
    assert list(topple.solve(disks=2, to="middle")) == [(1, 0, 2), (2, 0, 1), (1, 2, 1)]
    assert next(topple.solve(disks=64, pegs=4)).source == 0
    for language, text in [
        ("domino", "D|A\n"),
        ("domino", "D?\n"),
        ("hanoi", "A -> B\nA -> B\n"),
        ("cards", "stack 1 2\nsize\n"),
    ]:
        checked = json.loads(command("check", "-", "--language", language, "--format", "json", given=text).stdout)[
            "files"
        ][0]
        report = topple.check(text, language)
        assert (report.diagnostics, report.summary) == (checked["diagnostics"], checked["summary"])
        assert topple.run(text, language) == command("run", "-", "--language", language, given=text).stdout
    with pytest.raises(ValueError, match="language"):
        topple.check("", "chess")


def test_the_command_checks_serves_and_has_its_exit_codes():
    assert [command("check", path).returncode for path in (ROOT / "examples", "missing.dom")] == [0, 2]
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"id": 2, "method": "shutdown"},
        {"method": "exit"},
    ]
    frames = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in map(json.dumps, messages))
    served = command("lsp", given=frames)
    assert served.returncode == 0 and '"hoverProvider"' in served.stdout


def test_ctrl_c_in_build_prints_the_best_so_far():
    search = subprocess.Popen(
        [TOPPLE, "build", "0,1,1,0", "--effort", "99999999999"], stdout=subprocess.PIPE, text=True
    )
    # The search has begun once it has its threads.
    while len(os.listdir(f"/proc/{search.pid}/task")) < 3:
        time.sleep(0.01)
    search.send_signal(signal.SIGINT)
    assert search.communicate(timeout=60)[0].startswith("@table 0,1,1,0\n") and search.returncode == 0


def test_a_generated_puzzle_can_be_passed_whole():
    (puzzle,) = topple.generate(4, scramble=True)
    grade = topple.grade(puzzle["solution"], **puzzle)
    assert (grade.verdict, grade.id) == ("optimal", "s0-d4-1")
