"""`watch`: how much it slows a program, how right its times are, and what ten million launches cost."""

import itertools
import json
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import BIN, CLI, ROOT, Row, Skipped

OPENCL_CLIENT = BIN / "support/opencl_client"
CUDA_CLIENT = ROOT / "tests/support/watch/cuda_client.py"
MOCK_CUDA = BIN / "support/libcuda.so.1"
WINDOW_BENCH = BIN / "watch_window_bench"
MANY = 10_000_000
# Kernel length in microseconds, and how many such launches make a round.
RATES = [(1000, 200), (100, 2000), (5, 20_000)]

Command = Sequence[str | Path | int]


@dataclass
class Watched:
    output: str
    watch: dict[str, Any]
    saved_bytes: int

    def kernel(self, name: str) -> dict[str, Any]:
        kernels: list[dict[str, Any]] = self.watch["kernels"]
        return next(kernel for kernel in kernels if re.fullmatch(name, kernel["name"]))


def output_of(command: Command) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout


def watch(command: Command) -> Watched:
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "saved.json"
        output = output_of([CLI, "watch", "--save", saved, "--", *command])
        return Watched(output, json.loads(saved.read_text())["watches"][0], saved.stat().st_size)


def opencl_microseconds(prefix: Command, queue: str, loops: int, count: int) -> float:
    """A launch's share of the quickest of five rounds, each of which ends with a line of output."""
    script = f"queue {queue} repeat {count} " + f"run first 64 {loops} finish say done " * 6
    command = [*map(str, prefix), str(OPENCL_CLIENT), *script.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        ends = [time.perf_counter() for _ in process.stdout]
    return 1e6 * min(end - start for start, end in itertools.pairwise(ends)) / count


def opencl_rows() -> Iterator[Row]:
    timed = watch([OPENCL_CLIENT, "queue", "profiled", "repeat", 3, "run", "first", 64, 100_000, "finish", "times"])
    kernel = timed.kernel("first")
    yield Row(f"watch: a kernel's time on {kernel['device']}", kernel["longest_ms"], "ms", "own", float(timed.output))
    for microseconds, count in RATES:
        loops = round(100_000 * microseconds / 1000 / kernel["typical_ms"])
        ours = opencl_microseconds([CLI, "watch", "--"], "plain", loops, count)
        for queue, peer in [("plain", "alone"), ("profiled", "alone, timing itself")]:
            alone = opencl_microseconds([], queue, loops, count)
            yield Row(f"watch: OpenCL, {microseconds} µs kernels", ours, "µs", peer, alone)


def cuda_rows(package: str) -> Iterator[Row | Skipped]:
    python = shutil.which("python3") or sys.executable
    has_module = subprocess.run([python, "-c", f"import {package}"], capture_output=True, check=False)
    if not shutil.which("nvidia-smi") or has_module.returncode != 0:
        yield Skipped(f"watch: {package}", "it needs an NVIDIA GPU and that package")
        return
    timed = watch([python, CUDA_CLIENT, f"{package}_times", 8192])
    yield Row(f"watch: {package} kernel's time", timed.watch["slowest"][0]["ms"], "ms", "own", float(timed.output))

    rates: Command = [python, CUDA_CLIENT, f"{package}_rates", *(number for rate in RATES for number in rate)]
    for (microseconds, _), ours, alone in zip(
        RATES, watch(rates).output.split(), output_of(rates).split(), strict=True
    ):
        yield Row(f"watch: {package}, {microseconds} µs kernels", float(ours), "µs", "alone", float(alone))
    if package == "cupy":
        waited: Command = [python, CUDA_CLIENT, "cupy_waited_rates", 100, 2000]
        what = "watch: cupy, 100 µs kernels with a wait after each"
        yield Row(what, float(watch(waited).output), "µs", "alone", float(output_of(waited)))
        yield from many_rows("CuPy", watch([python, CUDA_CLIENT, "many", MANY]))


def many_rows(source: str, watched: Watched) -> Iterator[Row]:
    what = f"watch: {watched.watch['launches']:,} {source} launches"
    program_early, ours_early, program_late, ours_late = map(float, watched.output.split())
    yield Row(f"{what}, the program's memory", program_late, "MB", "after a tenth", program_early)
    yield Row(f"{what}, tdrscope's memory", ours_late, "MB", "after a tenth", ours_early)
    yield Row(f"{what}, the saved file", watched.saved_bytes / 1e6, "MB", "the mark", 1)
    yield Row(f"{what}, the slowest kept", watched.watch["slowest"][0]["ms"], "ms", "planted", 20)


def mock_rows() -> Iterator[Row | Skipped]:
    if not MOCK_CUDA.exists():
        yield Skipped("watch: mock launches", "this build has no CUDA")
        return
    command: Command = [sys.executable, CUDA_CLIENT, "many_mock", MANY, MOCK_CUDA]
    yield from many_rows("mock", watch(command))
    if not WINDOW_BENCH.exists() or not shutil.which("xvfb-run"):
        yield Skipped("watch: the window", "it needs the window's build and Xvfb")
        return
    launches, longest_ms = output_of(["xvfb-run", "-a", WINDOW_BENCH, shlex.join(map(str, command))]).split()[-2:]
    yield Row(f"watch: the window's longest stall in {int(launches):,} launches", float(longest_ms), "ms")


def tool_rows(name: str, arguments: str, figure: str, unit: str) -> Iterator[Row | Skipped]:
    """A benchmark's own figure, watched and alone."""
    if not shutil.which(name) or not shutil.which("nvidia-smi"):
        yield Skipped(f"watch: {name}", "it needs an NVIDIA GPU and that program")
        return
    command = [name, *arguments.split()]
    watched = watch(command)
    ours, alone = (
        statistics.mean(map(float, re.findall(figure, text))) for text in (watched.output, output_of(command))
    )
    yield Row(f"watch: {name}'s speed", ours, unit, "alone", alone)
    if name == "hashcat":
        own_ms = float(re.findall(r"\(([\d.]+)ms\)", watched.output)[0])
        yield Row("watch: hashcat kernel's time", watched.kernel("m00000.*")["typical_ms"], "ms", "own", own_ms)
    else:
        # clpeak's first kernel does 4,096 operations a work-item.
        kernel = watched.kernel("compute_sp_v1")
        own_ms = kernel["steps"][0]["size"] * 4096 / float(re.findall(figure, watched.output)[0]) / 1e6
        yield Row("watch: clpeak kernel's time", kernel["typical_ms"], "ms", "own", own_ms)


def rows() -> Iterator[Row | Skipped]:
    yield from opencl_rows()
    yield from mock_rows()
    yield from cuda_rows("torch")
    yield from cuda_rows("cupy")
    yield from tool_rows("clpeak", "--compute-sp --use-event-timer", r"float +: ([\d.]+)", "GFLOP/s")
    yield from tool_rows("hashcat", "-b -m 0 --quiet --backend-ignore-cuda", r"([\d.]+) GH/s", "GH/s")
