"""Stands in for the worker: simulated_gpu.py WORKER MODEL. The real worker compiles, and a model gives launch times."""

import base64
import json
import math
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

UNITS = 16
GROUPS_PER_UNIT = 8
WAVE = UNITS * GROUPS_PER_UNIT


@dataclass
class Group:
    n: int
    rounds: int
    # From 0 at the start of the range to 1 at its end.
    place: float
    is_cut: bool


# A group's milliseconds on a full device.
MODELS: dict[str, Callable[[Group], float]] = {
    "prelude": lambda group: group.rounds / 1000 * (1.3 if group.is_cut else 1),
    "idle": lambda group: group.n / 800,
    "uneven": lambda group: group.rounds / 8 * (0.1 + group.place),
    "later cliff": lambda group: group.n / 50_000 * (1.5 if group.n > 8000 else 1),
    "early cliff": lambda group: group.n / 50_000 * min(2, max(1, group.n / 2200)),
}


def launch_ms(model: str, n: int, rounds: int, places: list[float], count: int, is_cut: bool) -> float:
    """`places` is a sample of the `count` groups. On a device that is half full, each takes half the time."""
    times = [MODELS[model](Group(n, rounds, place, is_cut)) for place in places]
    return max(times) / 2 + sum(times) / len(times) * max(0, count / WAVE - 0.5)


def whole_ms(model: str, n: int, rounds: int, groups: int) -> float:
    return launch_ms(model, n, rounds, [step / 100 for step in range(101)], groups, is_cut=False)


def timing(model: str, request: dict[str, Any]) -> dict[str, float]:
    passed = {each["name"]: int.from_bytes(base64.b64decode(each["bytes"]), "little") for each in request["arguments"]}
    groups = math.prod(request["range"]["groups"])
    cut = request["range"]["slice"]
    first, stride, count = (cut["first"], cut["stride"], cut["count"]) if cut else (0, 1, groups)
    places = [(first + index * stride) / groups for index in range(0, count, 1 + count // 500)]
    ms = launch_ms(model, passed["n"], passed["rounds"], places, count, is_cut=bool(cut))
    return {"event_ms": ms, "wall_ms": ms}


def serve(real_worker: str, model: str) -> None:
    with subprocess.Popen([real_worker], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as worker:
        assert worker.stdin
        assert worker.stdout
        for line in sys.stdin:
            message = json.loads(line)
            if message["op"] == "launch":
                print(json.dumps({"reply": timing(model, message["request"])}), flush=True)
                continue
            print(line, end="", file=worker.stdin, flush=True)
            answer = json.loads(worker.stdout.readline())
            if message["op"] == "build":
                answer["reply"]["groups_per_unit"] = GROUPS_PER_UNIT
            elif message["op"] == "list":
                for device in answer["reply"]["devices"]:
                    device["runtime"]["compute_units"] = UNITS
            print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
