"""Runs the examples of docs/python.md."""

import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "python.md").read_text()
STUDENT = """
def move(n, a, c, b):
    if n:
        move(n - 1, a, b, c)
        print(f"Move disk {n} from {a} to {c}")
        move(n - 1, b, c, a)
disks = int(input())
while disks == 8:
    pass
move(disks, *("ABC" if disks == 7 else "ACB"))
"""


@pytest.fixture
def run(tmp_path):
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL):
        (tmp_path / name).write_text(code)

    def run(program, *arguments, given=""):
        path = Path(sys.executable).with_name(program)
        return subprocess.run(
            [path, *arguments], cwd=tmp_path, input=given, capture_output=True, text=True, check=False
        )

    return run


def test_the_reward_is_one_for_a_solution_and_less_for_a_part_of_it(run):
    ran = run("python", "reward.py")
    assert (ran.returncode, ran.stdout) == (0, "1.0 0.0\n"), ran.stderr
    half = "from reward import *; p = puzzles[-1]; print(0 < reward(p, p['solution'].rsplit('Move', 2)[0] + '</answer>') < 1)"
    assert run("python", "-c", half).stdout.endswith("True\n")
    replies = "['<think>' + s, '<think>' + s + '</think>No.', s + '</think>No.', '<think>Hm.</think>' + s]"
    hidden = f"from reward import *; p = puzzles[0]; s = p['solution']; print([reward(p, r) for r in {replies}])"
    assert run("python", "-c", hidden).stdout.endswith("[0.0, 0.0, 0.0, 1.0]\n")


def test_inspect_scores_its_mock_model_and_its_log_is_graded(run, tmp_path):
    script = """
from inspect_ai import eval
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from hanoi_task import hanoi
task = hanoi()
replies = [sample.metadata["solution"] if sample.metadata["disks"] == 3 else "No idea." for sample in task.dataset]
outputs = [ModelOutput.from_content("mockllm/model", reply) for reply in replies]
for output in outputs:
    output.usage = ModelUsage()
(log,) = eval(task, get_model("mockllm/model", custom_outputs=outputs), max_samples=1, display="none", log_dir=".")
print(log.results.scores[0].metrics["accuracy"].value)
"""
    ran = run("python", "-c", script)
    assert ran.stdout == "0.25\n", ran.stderr
    log = run("inspect", "log", "dump", str(next(tmp_path.glob("*.eval")))).stdout
    (flags,) = re.findall(r"inspect log dump run.eval \| topple (.*)", (DOCS / "grading.md").read_text())
    rows = run("topple", *flags.split(), "--format", "jsonl", given=log)
    assert sorted(json.loads(row)["passed"] for row in rows.stdout.splitlines()) == [False] * 15 + [True] * 5, (
        rows.stderr
    )


def test_a_students_wrong_tower_and_endless_loop_are_in_the_report(run, tmp_path):
    (tmp_path / "hanoi.py").write_text(STUDENT)
    run("pytest", "test_hanoi.py", "--junitxml", "report.xml")
    cases = ElementTree.parse(tmp_path / "report.xml").iter("testcase")
    failures = [(failure := case.find("failure")) is not None and failure.get("message") for case in cases]
    assert failures[:6] == [False] * 6 and "the tower is not on C" in failures[6] and "timed out" in failures[7]
