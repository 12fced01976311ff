"""What the sweep tests share. Tests that take `api` run through both APIs, and skip CUDA without a GPU."""

import functools
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pytest
from conftest import BIN, ROOT, Cli

EXAMPLES = ROOT / "examples"
SUFFIXES = {"cuda": "cu", "opencl": "cl"}


@functools.cache
def device_for(api: str) -> dict[str, Any] | None:
    listed = subprocess.run([BIN / "tdrscope-cli", "devices", "--json"], capture_output=True, check=True).stdout
    devices = [each for each in json.loads(listed)["devices"] if any(r["api"] == api for r in each["runtimes"])]
    devices.sort(key=lambda device: device["kind"] != "gpu")
    return devices[0] if devices else None


def require(api: str) -> None:
    assert device_for("opencl") is not None, "PoCL is part of the test set-up"
    if device_for(api) is None:
        pytest.skip(f"no GPU with {api}")


def require_cpu() -> None:
    """Endless loops and wild writes are for PoCL, never for a real GPU."""
    require("opencl")
    if (device_for("opencl") or {})["kind"] != "cpu":
        pytest.skip("the OpenCL device is not a CPU")


def require_nvcc() -> None:
    if shutil.which("nvcc") is None:
        pytest.skip("nvcc is not installed")


both_apis = pytest.mark.parametrize("api", SUFFIXES)


def kernel_file(cli: Cli, api: str, source: str) -> Path:
    require(api)
    path = cli.folder / f"kernel.{SUFFIXES[api]}"
    path.write_text(source)
    return path


def arguments(**specs: str) -> list[str]:
    return [word for name, spec in specs.items() for word in ("--arg", f"{name}={spec}")]


def sweep(cli: Cli, *words: str | Path, exit_code: int = 0) -> dict[str, Any]:
    first: dict[str, Any] = cli.findings("sweep", "--yes", *words, exit_code=exit_code)["sweeps"][0]
    return first


def said(result: dict[str, Any]) -> str:
    return " ".join([result["answer"], *result["notes"]])


def workers(cli: Cli) -> list[int]:
    """Every live worker that was started from the test's folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "exe").resolve() == BIN / "tdrscope-worker" and (process / "cwd").resolve() == cli.folder:
                found.append(int(process.name))
        except OSError:
            continue
    return found
