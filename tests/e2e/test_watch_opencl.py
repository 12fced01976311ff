"""`watch` on real OpenCL programs, through each way in."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import Cli
from watching import OPENCL_CLIENT, end_once_stuck, needs_linux, watch, watch_opencl
from wine import WINDOWS_BIN, windows_path

pytestmark = needs_linux


@pytest.fixture(params=["layer", "loader that ignores layers"])
def any_loader(request: pytest.FixtureRequest, cli: Cli, tmp_path: Path) -> Cli:
    if request.param != "layer":
        system = Path(f"/usr/lib/{platform.machine()}-linux-gnu/libOpenCL.so.1")
        if not system.exists() or "OCL_ICD_VENDORS" in cli.env:
            pytest.skip("this needs the system's own OpenCL loader and list of drivers")
        (tmp_path / system.name).write_bytes(system.read_bytes().replace(b"OPENCL_LAYERS", b"NO_SUCH_THING"))
        cli.env["LD_LIBRARY_PATH"] = f"{tmp_path}:{cli.env.get('LD_LIBRARY_PATH', '')}"
    return cli


def test_times_are_those_of_the_programs_own_events(any_loader: Cli) -> None:
    watched = watch_opencl(any_loader, "queue profiled run first 64 10 repeat 3 run second 640 10000 finish times")
    assert watched.kernels("launches") == {"first": 1, "second": 3}
    assert watched.watch["slowest"][0]["ms"] == pytest.approx(float(watched.output), abs=1e-6)
    assert watched.kernels("longest_shape")["second"] == "640 in groups of 64"


def test_the_programs_view_does_not_change(any_loader: Cli) -> None:
    script = "view queue profiled view queue unordered view run first 640 10 finish read"
    alone = subprocess.run(
        [OPENCL_CLIENT, *script.split()], env=any_loader.env, capture_output=True, text=True, check=True
    )
    watched = watch_opencl(any_loader, script)
    assert watched.output == alone.stdout
    assert watched.watch["launches"] == 4
    assert "no usable time" not in watched.report


def test_a_program_killed_in_mid_launch(any_loader: Cli) -> None:
    script = "run first 64 1 finish run first 64 1 run second 64 -1 run third 64 1 finish"
    watched = end_once_stuck(any_loader, "second", OPENCL_CLIENT, *script.split())
    assert watched.exit_code == 143
    assert watched.watch["answer"].startswith("The kernel second never finished")
    assert watched.kernels("unfinished") == {"first": 0, "second": 1, "third": 1}


def test_an_abort_straight_after_the_launch_loses_nothing(cli: Cli) -> None:
    watched = watch_opencl(cli, "run second 64 -1 abort")
    assert watched.exit_code == 134
    assert "second never finished" in watched.report and "SIGABRT" in watched.report


def test_threads_forks_and_children(cli: Cli) -> None:
    child = f"'{OPENCL_CLIENT}' threads 4 repeat 200 run first 64 1 finish fork run second 64 1 finish"
    watched = watch(cli, "sh", "-c", f"{child} & {child}; wait")
    assert watched.kernels("launches") == {"first": 1600, "second": 1600}
    assert watched.kernels("unfinished") == {"first": 0, "second": 0}


def test_a_refused_launch_is_an_error_and_no_launch(cli: Cli) -> None:
    watched = watch_opencl(cli, "run first 64 1 finish misuse")
    assert watched.kernels("launches") == {"first": 1}
    assert watched.watch["verdict"] == "clear"
    assert "clEnqueueNDRangeKernel returned CL_INVALID_WORK" in watched.report


@pytest.mark.parametrize("other_way_in", ["OCL_ICD_FILENAMES", "OPENCL_LAYERS"])
def test_a_python_program_with_a_loader_of_its_own(cli: Cli, other_way_in: str) -> None:
    script = """
import pyopencl as cl
context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
program = cl.Program(context, "kernel void nothing() {}").build()
program.nothing(cl.CommandQueue(context), (8, 4), None).wait()
"""
    watched = watch(cli, "env", "-u", other_way_in, sys.executable, "-c", script)
    assert watched.kernels("longest_shape") == {"nothing": "8 × 4"}, watched.report


def test_from_a_folder_with_spaces_and_other_letters(cli: Cli, tmp_path: Path) -> None:
    folder = tmp_path / "мои программы"
    folder.mkdir()
    shutil.copy(cli.command[0], folder)
    built = Path(cli.command[0]).parent
    cli.command = [str(folder / "tdrscope-cli")]
    assert "tdrscope-inject.so is missing" in cli.run("watch", "--", "true").stderr
    shutil.copy(built / "tdrscope-inject.so", folder)
    assert watch_opencl(cli, "run first 64 1 finish").watch["launches"] == 1


def test_under_wine(windows_cli: Cli) -> None:
    """Wine's opencl.dll only forwards to Linux's, so the client puts the layer in place as Windows' loader would."""
    client = windows_path(WINDOWS_BIN / "support/opencl_client.exe")
    layer = windows_path(WINDOWS_BIN / "tdrscope-inject.dll")
    script = "run first 64 10 read run second 64 -1 sleep 300 abort"
    watched = watch(windows_cli, client, "layer", layer, "say", 'a "quoted" word\\', *script.split())
    assert watched.output.splitlines() == ['a "quoted" word\\', "64"]
    assert watched.exit_code == watched.watch["exit_code"] == 3
    assert watched.kernels("unfinished") == {"first": 0, "second": 1}
    assert watched.kernels("longest_ms")["first"] > 0
