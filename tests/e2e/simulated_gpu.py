"""Stands in for the worker: simulated_gpu.py WORKER MODEL. The real worker compiles, and a model gives launch times."""

import base64
import json
import math
import random
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

UNITS = 16
GROUPS_PER_UNIT = 8
WAVE = UNITS * GROUPS_PER_UNIT
MEMORY_BYTES = 8 << 30


@dataclass
class Group:
    n: int
    rounds: int
    # From 0 at the start of the range to 1 at its end.
    place: float = 0
    is_cut: bool = False
    buffer_length: int = 0
    # The buffer is new, and too large for the cache to hold its start.
    is_cold: bool = False


def is_one_in(count: int, group: Group) -> bool:
    return random.Random(group.place).randrange(count) == 0


def scattered(group: Group, dense_at: float) -> float:
    """Slow groups lie everywhere, and in one fifth of the range there is no other kind."""
    is_slow = abs(group.place - dense_at) < 0.1 or is_one_in(3, group)
    return group.rounds / 25 if is_slow else 0.001


# A group's milliseconds on a full device.
MODELS: dict[str, Callable[[Group], float]] = {
    "prelude": lambda group: group.rounds / 1000 * (1.3 if group.is_cut else 1),
    "idle": lambda group: group.n / 800,
    "uneven": lambda group: group.rounds / 8 * (0.1 + group.place),
    "dense middle": lambda group: scattered(group, dense_at=0.5),
    "dense end": lambda group: scattered(group, dense_at=0.9),
    "sparse middle": lambda group: group.rounds / 25 if abs(group.place - 0.5) > 0.02 or is_one_in(16, group) else 1e-3,
    "later cliff": lambda group: group.n / 50_000 * (1.5 if group.n > 8000 else 1),
    "early cliff": lambda group: group.n / 50_000 * min(2, max(1, group.n / 2200)),
    "triangle": lambda group: group.n / 25_000 * (0.01 + group.place) * (1.5 if group.n > 8000 else 1),
    "all pairs": lambda group: group.n / 20,
    "all pairs, early cliff": lambda group: group.n / 200 * min(4, max(1, group.n / 60)),
    "stream": lambda group: group.n / 1000 * (1.4 if group.is_cold or group.n > 500_000 else 1),
    "loop over the buffer": lambda group: group.buffer_length / 20,
    "dense row": lambda group: group.buffer_length / 1000 if group.place == 0 else 1e-4,
    "slow and uneven": lambda group: group.rounds / 16 * (0.1 + group.place),
    "drift": lambda group: group.rounds / 100,
    "late drift": lambda group: 20 if group.n > 40_000 else 5,
    "unsettled": lambda group: group.n / 5e8 * (1.2 if group.is_cold else 1),
    "search": lambda group: 1.25**group.n / 1e10,
    "slow arithmetic": lambda group: group.n**1.15 / 5000 * (1.5 if group.n > 200_000 else 1),
}


def waves_in_step(model: str, group: Group) -> float:
    """Later groups have drifted apart, and take twice as long."""
    return {"drift": 3, "late drift": 1 if group.n > 40_000 else math.inf}.get(model, math.inf)


def launch_ms(model: str, group: Group, places: list[float], count: int) -> float:
    """`places` is a sample of the `count` groups. On a device that is half full, each takes half the time."""
    times = [MODELS[model](replace(group, place=place)) for place in places]
    steady = statistics.mean(times[1:] if model == "dense row" and count > 1 else times) * max(0, count / WAVE - 0.5)
    steady += statistics.mean(times) * max(0, count / WAVE - waves_in_step(model, group))
    # Groups that wait for memory take as long on an empty device, so time is a staircase of waves.
    return max(times) * math.ceil(count / WAVE) if model.startswith("all pairs") else max(times) / 2 + steady


def whole_ms(model: str, n: int, rounds: int, groups: int) -> float:
    return launch_ms(model, Group(n, rounds), [step / 2000 for step in range(2001)], groups)


def buffer_length(request: dict[str, Any]) -> int:
    return sum(math.prod(memory["shape"]) for each in request["arguments"] for memory in each["memory"])


def timing(model: str, request: dict[str, Any], last_length: int) -> dict[str, float]:
    passed = {each["name"]: int.from_bytes(base64.b64decode(each["bytes"]), "little") for each in request["arguments"]}
    groups = math.prod(request["range"]["groups"])
    cut = request["range"]["slice"]
    first, stride, count = (cut["first"], cut["stride"], cut["count"]) if cut else (0, 1, groups)
    # A launch of the first rows alone still has the places that they have in the whole square.
    whole = max(groups, passed["n"] ** 2 // 64) if len(request["range"]["groups"]) == 2 and not cut else groups
    places = [(first + index * stride) / whole for index in range(0, count, 1 + count // 500)]
    size = buffer_length(request)
    group = Group(passed["n"], passed["rounds"], 0, bool(cut), size, is_cold=size != last_length and size > 500_000)
    ms = launch_ms(model, group, places, count)
    return {"event_ms": ms, "wall_ms": ms}


def serve(real_worker: str, model: str) -> None:
    with subprocess.Popen([real_worker], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as worker:
        assert worker.stdin
        assert worker.stdout
        last_length = 0
        for line in sys.stdin:
            message = json.loads(line)
            if message["op"] == "launch":
                print(json.dumps({"reply": timing(model, message["request"], last_length)}), flush=True)
                last_length = buffer_length(message["request"])
                continue
            print(line, end="", file=worker.stdin, flush=True)
            answer = json.loads(worker.stdout.readline())
            if message["op"] == "build":
                answer["reply"]["groups_per_unit"] = GROUPS_PER_UNIT
            elif message["op"] == "open":
                answer["reply"]["free_bytes"] = MEMORY_BYTES
            elif message["op"] == "list":
                for device in answer["reply"]["devices"]:
                    device["runtime"].update(compute_units=UNITS, max_buffer_bytes=MEMORY_BYTES)
            print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
