"""Bad kernels, bad drivers and real watchdogs each end in a sentence, with the measurements kept and nothing left."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from conftest import BIN, Cli
from pocl_watchdog import MODES, Mode, PoclWatchdog
from sweeping import arguments, kernel_file, require_cpu, said, sweep, workers


@pytest.fixture(autouse=True)
def nothing_stays_behind(cli: Cli) -> Iterator[None]:
    require_cpu()
    temporary = cli.folder / "tmp"
    temporary.mkdir()
    cli.env["TMPDIR"] = str(temporary)
    yield
    assert workers(cli) == []
    assert list(temporary.iterdir()) == []


def launch(cli: Cli, body: str, length: str = "64") -> list[str | Path]:
    path = kernel_file(cli, "opencl", f"__kernel void k(volatile __global int* out) {{ {body} }}")
    return ["--kernel", path, "--global", "64", *arguments(out=f"int[{length}]")]


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ("while (out[0] == 0) {}", "endless loop"),
        ('while (out[0] == 0) printf("flood\\n");', "calls printf"),
        ("out[(1L << 44) + get_global_id(0)] = 1;", "outside its memory, which is not a timeout"),
    ],
)
def test_a_bad_kernel_is_survived(cli: Cli, body: str, answer: str) -> None:
    findings = cli.findings("sweep", *launch(cli, body), exit_code=1)
    assert findings["sweeps"][0]["outcome"] == "failed"
    assert answer in findings["problems"][0]["message"]


def test_a_buffer_larger_than_memory_is_refused(cli: Cli) -> None:
    result = cli.run("sweep", *launch(cli, "", "1e13"))
    assert result.returncode == 1
    assert "The buffer out needs 36.4 TiB" in result.stderr


@pytest.mark.parametrize(("pragma", "answer"), [("crash", "compiler crashed"), ("", "gave no answer within 3 s")])
def test_a_compiler_that_crashes_or_hangs_is_survived(cli: Cli, pragma: str, answer: str) -> None:
    cli.env["TDRSCOPE_PATIENCE"] = "60s" if pragma else "3s"
    subprocess.run(["mkfifo", cli.folder / "never.h"], check=True)
    line = "#pragma clang __debug crash" if pragma else '#include "never.h"'
    result = cli.run("sweep", *launch(cli, f"\n{line}\n"))
    assert result.returncode == 1
    assert answer in result.stderr


@pytest.mark.parametrize(("fault", "answer"), [("abort()", "crashed"), ("sleep(100)", "gave no answer")])
def test_a_broken_driver_is_named_and_the_others_still_work(cli: Cli, fault: str, answer: str) -> None:
    source = f"#include <stdlib.h>\n#include <unistd.h>\n__attribute__((constructor)) void load(void) {{ {fault}; }}"
    library = cli.folder / "libbroken.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source.encode(), check=True)
    vendors = shutil.copytree("/etc/OpenCL/vendors", cli.folder / "vendors")
    (vendors / "broken.icd").write_text(f"{library}\n")
    sweep(cli)  # Fills PoCL's cache, so that the short patience below is spent on the driver alone.
    cli.env.update(OCL_ICD_VENDORS=str(vendors), TDRSCOPE_PATIENCE="60s" if answer == "crashed" else "8s")
    findings = cli.findings("sweep")
    assert "libbroken.so" in findings["problems"][0]["message"]
    assert answer in findings["problems"][0]["message"]
    assert findings["sweeps"][0]["chunk"] is not None


@pytest.mark.parametrize("talk", ["echo nonsense", "echo '{\"reply\": 7}'", "yes", "tr -d '\\n' </dev/zero", "exit 0"])
def test_a_worker_that_talks_nonsense_is_dropped(cli: Cli, talk: str) -> None:
    cli.command = [str(shutil.copy(BIN / "tdrscope-cli", cli.folder))]
    (cli.folder / "tdrscope-worker").write_text(f"#!/bin/sh\nread request\n{talk}\n")
    (cli.folder / "tdrscope-worker").chmod(0o755)
    assert "The process that loads the drivers" in cli.findings("devices")["problems"][0]["message"]


@pytest.mark.parametrize("mode", MODES)
def test_a_shorter_limit_than_believed_ends_all_launching(cli: Cli, watchdog: PoclWatchdog, mode: Mode) -> None:
    # A silent loss in a launch's last instant leaves its output right, and the sweep then rightly goes on.
    for _ in range(3 if mode == "silent" else 1):
        watchdog.arm(600, mode)
        result = sweep(cli, "--limit", "8s", "--target", "2s", exit_code=1)
        if watchdog.launches_after_first_loss() == 0:
            break
    assert watchdog.lost() == ["arithmetic"]
    assert watchdog.launches_after_first_loss() == 0
    assert result["steps"] != []
    assert result["chunk"] is None
    if mode == "hang":
        assert "The device may have been reset" in result["answer"]
        assert result["outcome"] == "hung"
        assert result["limit_ms"] == result["longest_launch_ms"] < 2000
    else:
        assert result["outcome"] == "reset"
        assert 200 < result["limit_ms"] < 4000
    assert "sweep again with --limit" in said(result)


def test_under_a_watchdog_the_generated_code_finishes_what_one_launch_cannot(cli: Cli, watchdog: PoclWatchdog) -> None:
    source = """__kernel void count(__global int* out, int turns, float one) {
        float x = 0;
        for (int turn = 0; turn < turns; ++turn) x = x * one + one;
        out[get_global_id(0)] = x; }"""
    words = ["--param", "turns=100000", "--global", "65536", "--local", "4"]
    words += arguments(out="int[65536]", turns="turns", one="1")
    watchdog.arm(1500)
    result = cli.findings("sweep", "--kernel", kernel_file(cli, "opencl", source), *words, "--emit", "pyopencl")
    code = result["sweeps"][0]["chunked_code"]

    def run(text: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([sys.executable, "-c", text], env=cli.env, capture_output=True, text=True, check=False)

    assert float(run(code).stdout.removeprefix("sum of out:")) == 65536 * 100000
    assert watchdog.lost() == []
    watchdog.arm(200)
    assert run(code.replace("CHUNK_GROUPS = ", "CHUNK_GROUPS = 99999 * ")).returncode != 0
    assert watchdog.lost() == ["count"]
