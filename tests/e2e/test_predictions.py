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


def simulated_sweep(cli: Cli, model: str, n: int, *words: str, source: str = SOURCE) -> dict[str, Any]:
    cli.command = [str(shutil.copy(BIN / "tdrscope-cli", cli.folder))]
    worker = shlex.join([sys.executable, simulated_gpu.__file__, str(BIN / "tdrscope-worker"), model])
    (cli.folder / "tdrscope-worker").write_text(f"#!/bin/sh\nexec {worker}\n")
    (cli.folder / "tdrscope-worker").chmod(0o755)
    described = ["--param", f"n={n}:8", "--param", "rounds=1000", *arguments(n="n", rounds="rounds"), *words]
    result = sweep(cli, "--kernel", kernel_file(cli, "opencl", source), *described)
    assert result["longest_launch_ms"] < 150
    return result


@pytest.mark.parametrize(
    ("model", "n", "reason"),
    [
        ("prelude", 2_000_000, "compiles to slower code when it is cut, so cutting may add up to 30%"),
        ("idle", 128_000, "leaves part of the device idle"),
        ("uneven", 64_000, "Cost depends on position"),
        ("slow and uneven", 10_560, "Each chunk waits for its slowest group"),
        ("drift", 100_000, "the later groups cost more"),
    ],
)
def test_the_job_is_predicted_as_the_user_launches_it(cli: Cli, model: str, n: int, reason: str) -> None:
    result = simulated_sweep(cli, model, n, "--global", "n", "--local", "8", *arguments(out="char[n]"))
    assert result["job"]["predicted_ms"] == pytest.approx(whole_ms(model, n, 1000, n // 8), rel=0.03)
    assert reason in said(result)


@pytest.mark.parametrize(("n", "verdict"), [(20_000, "under a 2 s limit here"), (90_000, "not by enough to be sure")])
def test_a_job_whose_interval_passes_the_limit_is_not_called_safe(cli: Cli, n: int, verdict: str) -> None:
    result = simulated_sweep(cli, "drift", n, "--global", "n", "--local", "8", *arguments(out="char[n]"))
    assert result["job"]["predicted_ms"] < 2000
    assert verdict in said(result)


@pytest.mark.parametrize("model", ["dense middle", "dense end"])
def test_the_densest_place_is_found_even_when_every_wave_is_slow(cli: Cli, model: str) -> None:
    groups = 12_000
    result = simulated_sweep(cli, model, 8 * groups, "--global", "n", "--local", "8", *arguments(out="char[n]"))
    assert result["job"]["predicted_ms"] == pytest.approx(whole_ms(model, 0, 1000, groups), rel=0.15)
    assert result["chunk"]["size"] / 8 / simulated_gpu.WAVE * 40 <= 100
    assert "Cost depends on position" in said(result)


def test_a_sparse_middle_does_not_lead_to_a_long_launch_elsewhere(cli: Cli) -> None:
    result = simulated_sweep(cli, "sparse middle", 800_000, "--global", "n", "--local", "8", *arguments(out="char[n]"))
    assert result["chunk"]["size"] / 8 / simulated_gpu.WAVE * 40 <= 100


SQUARE = ["--global", "n,n", "--local", "8,8", "--step", "n", *arguments(out="char[n*n]")]
ROW = ["--global", "n", "--local", "8", "--step", "n", *arguments(out="char[n]")]
NOT_SAMPLED = "No sample near the limit confirms"


@pytest.mark.parametrize(("model", "reason"), [("later cliff", "more"), ("early cliff", "less"), ("triangle", "more")])
def test_a_cache_that_runs_out_does_not_mislead_a_stepped_parameter(cli: Cli, model: str, reason: str) -> None:
    result = simulated_sweep(cli, model, 20_000, *SQUARE)
    n = int(result["crash_size"]["estimate"])
    assert whole_ms(model, n, 1000, n * n // 64) == pytest.approx(2000, rel=0.05)
    assert f"% {reason} than the steps foretold" in said(result)
    assert NOT_SAMPLED not in said(result)


def test_a_sample_is_scaled_up_by_its_later_waves(cli: Cli) -> None:
    n = int(simulated_sweep(cli, "late drift", 1_000_000, *ROW)["crash_size"]["estimate"])
    assert whole_ms("late drift", n, 1000, n // 8) == pytest.approx(2000, rel=0.05)


ONE_WAVE = ["--global", "1024", "--local", "8", "--step", "n"]


def test_a_short_launch_in_large_new_buffers_is_timed_again(cli: Cli) -> None:
    n = 2_000_000_000
    result = simulated_sweep(cli, "unsettled", n, *ONE_WAVE, *arguments(out="char[n]"))
    assert result["job"]["predicted_ms"] == pytest.approx(whole_ms("unsettled", n, 1000, 128), rel=0.01)


def test_exponential_growth_is_named(cli: Cli) -> None:
    result = simulated_sweep(cli, "search", 320, *ONE_WAVE, *arguments(out="char[1024]"))
    assert whole_ms("search", round(result["crash_size"]["estimate"]), 1000, 128) == pytest.approx(2000, rel=0.15)
    assert "raising n by one makes it about 1.25 times as long" in said(result)
    assert "would take more than a year" in said(result)


def test_a_power_that_is_not_whole_is_doubted_even_in_fixed_buffers(cli: Cli) -> None:
    result = simulated_sweep(cli, "slow arithmetic", 10_000_000, *ONE_WAVE, *arguments(out="char[1024]"))
    assert whole_ms("slow arithmetic", int(result["crash_size"]["low"]), 1000, 128) < 2000
    assert NOT_SAMPLED in said(result)


@pytest.mark.parametrize("model", ["all pairs", "all pairs, early cliff"])
def test_steps_that_never_fill_the_device_do_not_hide_the_power(cli: Cli, model: str) -> None:
    result = simulated_sweep(cli, model, 100_000, *ROW)
    n = int(result["crash_size"]["estimate"])
    assert whole_ms(model, n, 1000, n // 8) == pytest.approx(2000, rel=0.15)


def test_a_table_that_one_wave_streams_is_timed_from_a_cold_cache(cli: Cli) -> None:
    shape = ["--global", "512", "--local", "8", "--step", "n", *arguments(out="char[n]")]
    result = simulated_sweep(cli, "stream", 10_000_000, *shape)
    assert whole_ms("stream", int(result["crash_size"]["estimate"]), 1000, 64) == pytest.approx(2000, rel=0.05)
    assert NOT_SAMPLED in said(result)


def test_a_loop_as_long_as_its_buffer_is_never_given_a_larger_one(cli: Cli) -> None:
    shape = [*ROW[:-2], *arguments(out="int[n]=n")]
    result = simulated_sweep(cli, "loop over the buffer", 100_000, *shape, source=SOURCE.replace("char", "int"))
    assert result["longest_launch_ms"] <= 100
    assert NOT_SAMPLED in said(result)


def test_a_range_whose_time_is_one_group_is_not_sampled(cli: Cli) -> None:
    shape = [*ROW[:-2], *arguments(out="int[n]=n")]
    result = simulated_sweep(cli, "dense row", 10_000_000, *shape, source=SOURCE.replace("char", "int"))
    assert result["longest_launch_ms"] <= 100
    assert NOT_SAMPLED in said(result)


def test_an_atomic_whose_result_is_unused_does_not_prevent_sampling(cli: Cli) -> None:
    source = SOURCE.replace("{", "{ if (min(n, 1) < 0) atomic_inc((__global int*)out); atomic_dec((__global int*)out);")
    assert NOT_SAMPLED not in said(simulated_sweep(cli, "triangle", 20_000, *SQUARE, source=source))


@pytest.mark.parametrize(
    "sign",
    [
        "volatile int flag = 0;",
        "for (int tries = 0; atomic_add((__global int*)out, 0) == 0; ++tries);",
        "for (int ready = 0; !ready;) { ready = (int) atomic_add((__global int*)out, 0); }",
        "while (!out[0]) mem_fence(CLK_GLOBAL_MEM_FENCE);",
        "int all = get_num_groups(0);",
    ],
)
def test_groups_that_may_wait_or_count_the_range_are_not_sampled_out_of_order(cli: Cli, sign: str) -> None:
    result = simulated_sweep(cli, "triangle", 20_000, *SQUARE, source=SOURCE.replace("{", "{" + sign))
    assert NOT_SAMPLED in said(result)
    lowest = int(result["crash_size"]["low"])
    assert whole_ms("triangle", lowest, 1000, lowest**2 // 64) < 2000
