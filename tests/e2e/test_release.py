"""The GitHub workflow, and the check that stands between it and a release."""

import shutil
import subprocess

import pytest
from conftest import CACHE, ROOT, Cli

ACTIONLINT = shutil.which("actionlint") or shutil.which("actionlint", path=CACHE / "actionlint/bin")
PACKAGES = ["_{}_amd64.deb", "-{}-linux-x86_64.tar.gz", "-{}-windows-x64.zip", "-{}-windows-x64-setup.exe"]


@pytest.mark.skipif(not ACTIONLINT, reason="actionlint is not installed, nor micromamba to fetch it")
def test_the_workflow_passes_actionlint() -> None:
    command = [str(ACTIONLINT), ".github/workflows/build.yml"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize(
    ("names", "tag", "refusal"),
    [
        (PACKAGES, "v{}", ""),
        ([*PACKAGES[:2], "-{}-windows-x64-no-window.zip", PACKAGES[3]], "v{}", "lack the window"),
        (PACKAGES[1:], "v{}", "there is no tdrscope_"),
        (PACKAGES, "v0.0.0", "the tag is v0.0.0"),
    ],
)
def test_only_a_whole_set_with_the_window_is_released(cli: Cli, names: list[str], tag: str, refusal: str) -> None:
    version = cli.run("--version").stdout.split()[1]
    for name in names:
        (cli.folder / f"tdrscope{name.format(version)}").touch()
    command = ["installer/check_release.sh", str(cli.folder), tag.format(version)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == (1 if refusal else 0)
    assert refusal in result.stderr
