"""The built-in workloads and the user's own timings, through the command line."""

import json
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import Cli
from faults import wait_until
from sweeping import EXAMPLES, both_apis, require, require_cpu, said, sweep, workers


@both_apis
@pytest.mark.parametrize("workload", ["fp32", "fp64", "memory", "loop", "texture", "empty"])
def test_each_workload_gives_a_measured_chunk_below_the_crash_size(cli: Cli, api: str, workload: str) -> None:
    require(api)
    result = sweep(cli, "--api", api, "--workload", workload)
    assert (result["outcome"], result["api"], result["workload"]) == ("finished", api, workload)
    chunk, crash = result["chunk"], result["crash_size"]
    assert 0 < chunk["measured_ms"] <= 100
    assert chunk["size"] in [step["size"] for step in result["steps"]]
    assert chunk["size"] < crash["estimate"]
    assert crash["low"] < crash["estimate"] < crash["high"]
    assert "our test kernel" in result["answer"]
    assert "what carries over" in said(result)


def test_a_lower_limit_shortens_the_chunk_time(cli: Cli) -> None:
    result = sweep(cli, "--limit", "1800ms")
    assert (result["limit_ms"], result["target_ms"]) == (1800, 90)
    assert result["chunk"]["measured_ms"] <= 90


def test_a_slower_card_is_a_labelled_what_if(cli: Cli) -> None:
    result = sweep(cli, "--slower", "4")
    assert result["answer"].startswith("What if the card were 4 times slower")
    assert result["chunk"]["measured_ms"] <= 25


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--target", "600ms"], "at most 500 ms"),
        (["--limit", "2"], "as in 2s"),
        (["--device", "gpu99"], "There is no device gpu99"),
        (["--api", "vulkan"], "cuda, opencl"),
        (["--workload", "nothing"], "fp32, fp64"),
        (["--param", "n=4"], "needs --kernel"),
        (["--emit", "cupy"], "needs --kernel"),
        (["--slower", "0"], "1 to 1000"),
    ],
)
def test_wrong_usage_is_a_sentence(cli: Cli, words: list[str], message: str) -> None:
    result = cli.run("sweep", *words)
    assert result.returncode == 2
    assert message in result.stderr


def test_with_no_runtime_it_says_what_to_install(cli: Cli) -> None:
    cli.env.update(OCL_ICD_VENDORS=str(cli.folder), CUDA_VISIBLE_DEVICES="")
    result = cli.run("sweep")
    assert result.returncode == 1
    assert "No device here can run" in result.stderr
    assert "nstall" in result.stderr or "It needs" in result.stderr
    assert cli.run("sweep", "--fail-over", "1s").returncode == 3


def catches(process: int, number: signal.Signals) -> bool:
    mask = Path(f"/proc/{process}/status").read_text().split("SigCgt:")[1].split()[0]
    return int(mask, 16) >> (number - 1) & 1 == 1


def test_an_interrupt_leaves_findings_and_no_worker(cli: Cli) -> None:
    require_cpu()
    words = ["sweep", "--workload", "loop", "--limit", "100s", "--target", "20s", "--json"]
    with subprocess.Popen([*cli.command, *words], stdout=subprocess.PIPE, env=cli.env, cwd=cli.folder) as process:
        wait_until(lambda: catches(process.pid, signal.SIGINT), "the sweep has begun")
        time.sleep(2)
        wait_until(lambda: bool(workers(cli)), "a worker runs")
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate(timeout=20)
    assert process.returncode == 1
    assert json.loads(output)["sweeps"][0]["outcome"] == "cancelled"
    assert workers(cli) == []


def test_own_timings_give_the_same_advice_marked_as_not_ours(cli: Cli) -> None:
    result = sweep(cli, "--timings", EXAMPLES / "timings.csv", "--limit", "2s")
    assert result["chunk"]["size"] == pytest.approx(628_000, rel=0.01)
    assert result["chunk"]["measured_ms"] is None
    assert result["crash_size"]["estimate"] == pytest.approx(12_550_000, rel=0.02)
    assert "did not measure" in said(result)
    asked = sweep(cli, "--timings", EXAMPLES / "timings.csv", "--limit", "5s", "--target", "0.2s", "--slower", "2")
    assert cli.findings(*asked["command"])["sweeps"] == [asked]
    assert cli.run("sweep", "--timings", EXAMPLES / "timings.csv", "--save-workload", "job.json").returncode == 2
    assert cli.run("sweep", "--timings", EXAMPLES / "timings.csv", "--fail-over", "300ms").returncode == 3
    assert cli.run("sweep", "--timings", EXAMPLES / "timings.csv", "--fail-over", "400ms").returncode == 0
