"""What the benchmarks that need a GPU share."""

import functools
import itertools
import math
from pathlib import Path
from typing import Any

from harness import BIN, CLI, run

NO_GPU = "needs a GPU whose watchdog is known to be off"


@functools.cache
def unwatched_apis() -> list[str]:
    """The APIs of the first GPU on which long launches are harmless."""
    for device in run([CLI, "devices", "--json"]).json()["devices"]:
        if device["kind"] == "gpu" and device["watchdog"]["state"] == "off":
            return [runtime["api"] for runtime in device["runtimes"] if not runtime["unusable"]]
    return []


def long_launches(workload: str | Path, api: str, mode: str, *sizes: float) -> dict[str, Any]:
    return run([BIN / "long-launches", workload, api, mode, *(str(int(size)) for size in sizes)]).json()


def predicted_ms(sweep: dict[str, Any], size: float, edge: str = "estimate") -> float:
    """Reads the charted curve, which is straight between its points on log-log axes."""
    points = [(math.log(each["size"]), math.log(each["ms"][edge])) for each in sweep["predictions"]]
    pairs = list(itertools.pairwise(points))
    (x0, y0), (x1, y1) = next((pair for pair in pairs if pair[1][0] >= math.log(size)), pairs[-1])
    return math.exp(y0 + (y1 - y0) * (math.log(size) - x0) / (x1 - x0))
