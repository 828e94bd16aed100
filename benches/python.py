"""Times `topple.grade` beside reasoning-gym's `score_answer`, on that library's own tasks.

It needs both installed.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial

import reasoning_gym
import topple

TASKS, ROUNDS = 200, 5
TEMPLATE = "Move disk {disk} from Peg {from} to Peg {to}"


def microseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return 1e6 * (time.perf_counter() - start)


def main() -> None:
    tasks = reasoning_gym.create_dataset("tower_of_hanoi", size=TASKS, seed=1)
    own_times, other_times = [], []
    for task in tasks:
        facts, answer = task["metadata"], task["answer"]
        ends = {"from_": facts["start_peg"], "to": facts["target_peg"]}
        labels = list(range(1, facts["num_pegs"] + 1))
        own = partial(topple.grade, answer, disks=facts["num_disks"], labels=labels, template=TEMPLATE, **ends)
        other = partial(tasks.score_answer, answer, task)
        assert own().passed and other() == 1
        rounds = [(microseconds(own), microseconds(other)) for _ in range(ROUNDS)]
        own_times.append(statistics.median(pair[0] for pair in rounds))
        other_times.append(statistics.median(pair[1] for pair in rounds))
    own_time, other_time = statistics.median(own_times), statistics.median(other_times)
    print(f"topple.grade {own_time:.0f} µs, score_answer {other_time:.0f} µs: {other_time / own_time:.1f} times faster")


if __name__ == "__main__":
    main()
