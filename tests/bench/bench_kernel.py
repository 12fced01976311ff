"""Users' own kernels, from the workloads in kernels/: accuracy, safety and speed.

Nothing was adjusted after the kernels in unseen/ were first run. A change that follows from them moves them to seen/.
"""

import importlib.util
import statistics
import time
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from gpu import NO_GPU, long_launches, predicted_ms, unwatched_apis
from harness import CLI, ROOT, Row, Skipped, median_run, run

KERNELS = Path(__file__).parent / "kernels"
MONTE_CARLO = KERNELS / "seen/monte_carlo.json"
LIMIT_MS = 2000
WORST_ERROR = 0.15
FLOORS = {
    "one_group_ms": "one group alone",
    "chunked_ms": "every group, in safe launches",
    "next_size_down_ms": "the next size down",
}


def measure(workload: Path, errors: list[float]) -> Iterator[Row | Skipped]:
    api = "cuda" if workload.with_suffix(".cu").exists() else "opencl"
    ours = run([CLI, "sweep", "--workload", workload, "--json"])
    sweep = ours.json()["sweeps"][0]
    name = workload.stem
    yield Row(f"{name}: file to chunk size", ours.seconds, "s", peak_mb=ours.peak_mb)
    yield Row(f"{name}: longest launch", sweep["longest_launch_ms"], "ms", "chunk time", sweep["target_ms"])
    if not sweep["predictions"]:
        yield Skipped(f"{name}: the whole job", sweep["answer"])
        return

    # The jobs that are cut take about as long as the limit, so the whole job stands for the crash size.
    is_cut = sweep["unit"] == "work-items"
    size = sweep["job"]["size"] if is_cut else sweep["largest_size"] or sweep["crash_size"]["estimate"]
    if predicted_ms(sweep, size) > 2 * LIMIT_MS or predicted_ms(sweep, size, "high") > 5 * LIMIT_MS:
        yield Skipped(f"{name}: the whole job", "it might take too long on this GPU")
        return
    real = long_launches(workload, api, "once", size)
    predicted = predicted_ms(sweep, real["size"])
    errors.append(abs(predicted / real["ms"] - 1))
    yield Row(f"{name}: time at {sweep['unit']}={real['size']}", predicted, "ms", "launched", real["ms"])
    if errors[-1] > WORST_ERROR:
        edge = "high" if predicted < real["ms"] else "low"
        yield Row(
            f"{name}: the interval's {edge} end", predicted_ms(sweep, real["size"], edge), "ms", "launched", real["ms"]
        )
        floor = long_launches(workload, api, "floor", real["size"], real["ms"])
        for key, what in FLOORS.items():
            if key in floor:
                yield Row(f"{name}: {what}", floor[key], "ms", "launched", real["ms"])
    if is_cut:
        slowest = long_launches(workload, api, "chunks", sweep["chunk"]["size"], size)["slowest_ms"]
        yield Row(f"{name}: slowest chunk", slowest, "ms", "chunk time", sweep["target_ms"])


def generated_code() -> Row:
    """Wall time of the emitted loop, with its waits, against one plain launch of the same kernel."""
    import cupy
    import numpy as np

    code: dict[str, Any] = {"__name__": "chunked"}
    exec(run([CLI, "sweep", "--workload", MONTE_CARLO, "--emit", "cupy"]).output, code)
    module = code["build"]()
    plain = cupy.RawKernel(MONTE_CARLO.with_suffix(".cu").read_text(), "monte_carlo")
    arguments = (cupy.zeros(code["GRID"][0] * code["BLOCK"][0], np.float32), np.int32(1000))

    def best_ms(launch: Callable[[], object]) -> float:
        return 1000 * min(timeit.repeat(lambda: (launch(), cupy.cuda.Device().synchronize()), number=1, repeat=3))

    chunked = best_ms(lambda: code["run_in_chunks"](module, arguments))
    whole = best_ms(lambda: plain(code["GRID"], code["BLOCK"], arguments))
    return Row("monte_carlo: the generated code", chunked, "ms", "one launch", whole)


def kernel_tuner_seconds() -> float:
    """Doubles the work-items of the Monte Carlo kernel, with Kernel Tuner's defaults, until one passes the limit."""
    import kernel_tuner
    import numpy as np

    source = MONTE_CARLO.with_suffix(".cu").read_text()
    start = time.perf_counter()
    items, ms = 256, 0.0
    while ms < LIMIT_MS:
        arguments = [np.zeros(items, np.float32), np.int32(1000)]
        results, _ = kernel_tuner.tune_kernel(
            "monte_carlo", source, items, arguments, {"block_size_x": [256]}, lang="cupy", quiet=True
        )
        items, ms = 2 * items, results[0]["time"]
    return time.perf_counter() - start


def rows() -> Iterator[Row | Skipped]:
    timings = median_run([CLI, "sweep", "--timings", ROOT / "examples/timings.csv"])
    yield Row("sweep --timings", timings.seconds, "s", peak_mb=timings.peak_mb)
    if "cuda" not in unwatched_apis():
        ours = median_run([CLI, "sweep", "--workload", ROOT / "examples/pixel_fit.json"], times=3)
        yield Row("pixel_fit: file to chunk size", ours.seconds, "s", peak_mb=ours.peak_mb)
        yield Skipped("users' kernels against long launches", NO_GPU)
        return

    for folder in ("unseen", "seen"):
        errors: list[float] = []
        for workload in sorted((KERNELS / folder).glob("*.json")):
            yield from measure(workload, errors)
        yield Row(f"{folder} kernels: median error", 100 * statistics.median(errors), "%")
        yield Row(f"{folder} kernels: worst error", 100 * max(errors), "%")

    yield generated_code() if importlib.util.find_spec("cupy") else Skipped("the generated code", "needs CuPy")
    if importlib.util.find_spec("kernel_tuner") is None:
        yield Skipped("against Kernel Tuner", "needs kernel_tuner and CuPy")
        return
    ours = median_run([CLI, "sweep", "--workload", MONTE_CARLO], times=3)
    yield Row("monte_carlo: file to chunk size", ours.seconds, "s", "Kernel Tuner", kernel_tuner_seconds())
