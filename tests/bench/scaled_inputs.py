"""Writes a large input for every feature into a folder. Scale 1 is large for a real user, and 10 is ten times that."""

import json
import math
import random
import shutil
import sys
from datetime import datetime, timedelta
from pathlib import Path

from bench_explain import training, write_log
from harness import BIN, CLI, ROOT, run
from linux_tree import Tree

LOG_LINE = 'Oct 14 16:41:07 larchbox render[12]: File "/home/quillon/fit.py", line 8: the launch timed out\n'
KERNEL = """__kernel void step{0}(__global float* out, __global const float* in, const int rounds)
{{
    float value = in[get_global_id(0)];
    for (int i = 0; i < rounds; ++i)
        value = value * 0.5f + {0};
    out[get_global_id(0)] = value;
}}
"""
PROGRAM = """#!{python}
import ctypes, os, time
os.environ["TDRSCOPE_CUPTI"] = {mock!r}
cuda = ctypes.CDLL({mock!r})
cuda.mockInit()
for size in range(1, 41):
    for kernel in range({kernels}):
        cuda.mockLaunch(b"_Z6kernelILi%dEEvPfi" % kernel, 64 * size, 0, 0)
        cuda.mockComplete(size + kernel % 7)
        if kernel % 250 == 0:
            time.sleep(0.001)
"""


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def write_system(root: Path, gpus: int) -> None:
    tree = Tree(root)
    tree.write("sys/module/amdgpu/parameters/lockup_timeout", "\n")
    for index in range(gpus):
        device = tree.pci(f"0000:{index + 1:02x}:00.0", "0x1002", "amdgpu")
        tree.card(f"card{index}", device, {f"DP-{port}": "connected" for port in range(4)})


def write_journal(folder: Path, lines: int) -> None:
    """Every 500th line is a reset. A stand-in for journalctl prints them."""
    with (folder / "journal.txt").open("w") as journal:
        for line in range(lines):
            when = (datetime(2026, 1, 1) + timedelta(seconds=line)).isoformat()
            what = f"usb 1-{line % 9}: new device" if line % 500 else "amdgpu 0000:01:00.0: ring gfx_0.0.0 timeout"
            journal.write(f"{when}.000000+0000 kernel: {what}\n")
    write(folder / "bin/journalctl", f"#!/bin/sh\nexec cat '{folder}/journal.txt'\n").chmod(0o755)


def write_kernels(folder: Path, scale: int) -> None:
    write(folder / "kernels.cl", "".join(KERNEL.format(index) for index in range(20 * scale)))
    buffers = {
        "sources": {"opencl": "kernels.cl"},
        "entry": "step7",
        "params": {"n": str(scale << 23), "rounds": "100"},
        "global": ["n"],
        "args": {"out": "float[n]", "in": "float[n]=random(0,1)", "rounds": "rounds"},
    }
    write(folder / "buffers.json", json.dumps(buffers))
    blur = Path(shutil.copy(ROOT / "tests/bench/kernels/seen/blur.cl", folder))
    images = json.loads((ROOT / "tests/bench/kernels/seen" / blur.name).with_suffix(".json").read_text())
    images["params"] = {"side": str(64 * round(20 * math.sqrt(scale))), "radius": "2"}
    write(folder / "images.json", json.dumps(images))


def write_findings(folder: Path, scale: int) -> None:
    one = run([CLI, "sweep", "--json"]).json()
    for index in range(2 * scale):
        write(folder / f"findings/{index}.json", json.dumps(one | {"sweeps": one["sweeps"] * 10}))
    log = {"cause": "timeout", "answer": "This was a timeout.", "evidence": [LOG_LINE * 150] * 100 * scale}
    write(folder / "quoted.json", json.dumps(one | {"sweeps": [], "diagnosis": log}))


def write_inputs(folder: Path, scale: int) -> None:
    write_system(folder / "system", 4 * scale)
    write_journal(folder, 49_000 * scale)
    write_log(folder / "long.log", training, 100_000_000 * scale)
    rng = random.Random(1)
    times = (f"{1000 * size},{size * rng.uniform(0.098, 0.102):.3f}\n" for size in range(1, 990 * scale))
    write(folder / "timings.csv", "size,ms\n" + "".join(times))
    write_kernels(folder, scale)
    program = PROGRAM.format(python=sys.executable, mock=str(BIN / "support/libcuda.so.1"), kernels=500 * scale)
    write(folder / "program", program).chmod(0o755)
    write_findings(folder, scale)
