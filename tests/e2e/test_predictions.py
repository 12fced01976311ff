"""Whole sweeps on a simulated GPU, whose true times at any size are known."""

import shlex
import shutil
import sys
from typing import Any

import pytest
import simulated_gpu
from conftest import BIN, Cli
from simulated_gpu import whole_ms
from sweeping import arguments, kernel_file, said, sweep

SOURCE = "__kernel void work(__global char* out, int n, int rounds) { out[get_global_id(0)] = n + rounds; }"


def simulated_sweep(cli: Cli, model: str, n: int, *words: str) -> dict[str, Any]:
    cli.command = [str(shutil.copy(BIN / "tdrscope-cli", cli.folder))]
    worker = shlex.join([sys.executable, simulated_gpu.__file__, str(BIN / "tdrscope-worker"), model])
    (cli.folder / "tdrscope-worker").write_text(f"#!/bin/sh\nexec {worker}\n")
    (cli.folder / "tdrscope-worker").chmod(0o755)
    described = ["--param", f"n={n}:8", "--param", "rounds=1000", *arguments(n="n", rounds="rounds"), *words]
    result = sweep(cli, "--kernel", kernel_file(cli, "opencl", SOURCE), *described)
    assert result["longest_launch_ms"] < 150
    return result


@pytest.mark.parametrize(
    ("model", "n", "reason"),
    [
        ("prelude", 2_000_000, "compiles to slower code when it is cut, so cutting may add up to 30%"),
        ("idle", 128_000, "leaves part of the device idle"),
        ("uneven", 64_000, "Cost depends on position"),
    ],
)
def test_the_job_is_predicted_as_the_user_launches_it(cli: Cli, model: str, n: int, reason: str) -> None:
    result = simulated_sweep(cli, model, n, "--global", "n", "--local", "8", *arguments(out="char[n]"))
    assert result["job"]["predicted_ms"] == pytest.approx(whole_ms(model, n, 1000, n // 8), rel=0.03)
    assert reason in said(result)


@pytest.mark.parametrize(("model", "reason"), [("later cliff", "50% more than"), ("early cliff", "less than")])
def test_a_cache_that_runs_out_does_not_mislead_a_stepped_parameter(cli: Cli, model: str, reason: str) -> None:
    shape = ["--global", "n,n", "--local", "8,8", "--step", "n", *arguments(out="char[n*n]")]
    result = simulated_sweep(cli, model, 20_000, *shape)
    n = int(result["crash_size"]["estimate"])
    assert whole_ms(model, n, 1000, n * n // 64) == pytest.approx(2000, rel=0.05)
    assert f"{reason} the steps foretold" in said(result)
