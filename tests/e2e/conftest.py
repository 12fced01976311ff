"""Fixtures for tests that run the built programs. TDRSCOPE_BIN names their folder."""

import json
import os
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from pocl_watchdog import PoclWatchdog
from wine import WINDOWS_BIN, Wine, running_wine, why_unavailable

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TDRSCOPE_BIN", ROOT / "build/release/bin")).resolve()
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "tdrscope"


def pytest_configure() -> None:
    # A suite started in the background or under nohup ignores these, and so would every program that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for name in ("SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)


class Cli:
    """Runs tdrscope-cli in a scratch folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.command = [str(BIN / "tdrscope-cli")]
        self.env = dict(os.environ)

    def run(self, *arguments: str | Path, stdin: str = "", timeout: float = 180) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env=self.env,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
            check=False,
        )

    def findings(self, *arguments: str | Path, exit_code: int = 0) -> dict[str, Any]:
        result = self.run(*arguments, "--json")
        assert result.returncode == exit_code, result.stdout + result.stderr
        findings: dict[str, Any] = json.loads(result.stdout)
        return findings


@pytest.fixture
def cli(tmp_path: Path) -> Cli:
    return Cli(tmp_path)


@pytest.fixture
def watchdog(cli: Cli, tmp_path: Path) -> PoclWatchdog:
    """Once armed, it applies to everything that `cli` runs, and to any program that is given `cli.env`."""
    return PoclWatchdog(BIN / "support/watchdog_layer.so", cli.env, tmp_path / "watchdog.log")


@pytest.fixture(scope="session")
def wine(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Wine]:
    if reason := why_unavailable():
        pytest.skip(reason)
    with running_wine(tmp_path_factory.mktemp("wine") / "prefix") as running:
        yield running


@pytest.fixture
def windows_cli(wine: Wine, tmp_path: Path) -> Cli:
    """The real tdrscope-cli.exe. Give it paths relative to its scratch folder, or through windows_path()."""
    runner = Cli(tmp_path)
    runner.command = [*wine.launcher, str(WINDOWS_BIN / "tdrscope-cli.exe")]
    runner.env = dict(wine.env)
    return runner
