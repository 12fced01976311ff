"""Each Linux package is installed outside the checkout, and does the main job there."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import BIN, ROOT, Cli


def run(*command: str | Path, cwd: Path = ROOT, **variables: str) -> str:
    result = subprocess.run(
        command, cwd=cwd, env=os.environ | variables, capture_output=True, encoding="utf-8", check=False
    )
    assert result.returncode == 0, result.stdout[-4000:] + result.stderr[-4000:]
    return result.stdout


def does_the_main_job(prefix: Path, folder: Path) -> None:
    """Needs the worker, the window program and the injected library, each found from where it was installed."""
    cli = Cli(folder)
    cli.command = [str(prefix / "bin/tdrscope-cli")]
    result = cli.run("report", "--out", "report.html", "--save", "findings.json")
    assert result.returncode == 0, result.stderr
    page = (folder / "report.html").read_text()
    assert "Launch times by" in page
    assert "data:image/png" in page
    assert (
        cli.run("watch", "--", "grep", "-q", "libexec/tdrscope/tdrscope-inject", "/proc/self/environ").returncode == 0
    )


@pytest.fixture(scope="module")
def packages(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("packages")
    run("tools/package.sh", "linux", BUILD=str(BIN.parent), OUT=str(folder))
    return folder


@pytest.fixture(scope="module")
def installed(tmp_path_factory: pytest.TempPathFactory) -> Path:
    prefix = tmp_path_factory.mktemp("install") / "my prefix"
    run("cmake", "--install", BIN.parent, "--prefix", prefix)
    return prefix


@pytest.fixture(scope="module")
def portable(packages: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("portable") / "my downloads"
    folder.mkdir()
    run("tar", "-xf", next(packages.glob("*.tar.gz")), "-C", folder)
    (top,) = folder.iterdir()
    return top


def test_cmake_install(installed: Path, tmp_path: Path) -> None:
    assert sorted(path.name for path in (installed / "bin").iterdir()) == ["tdrscope", "tdrscope-cli"]
    does_the_main_job(installed, tmp_path)


def test_the_desktop_entry_and_appstream_data_are_valid(installed: Path) -> None:
    assert run("desktop-file-validate", installed / "share/applications/tdrscope.desktop") == ""
    run("appstreamcli", "validate", "--no-net", next(installed.glob("share/metainfo/*")))
    assert (installed / "share/icons/hicolor/scalable/apps/tdrscope.svg").exists()


def test_the_manual_page_lists_every_command(installed: Path) -> None:
    page = installed / "share/man/man1/tdrscope-cli.1.gz"
    result = subprocess.run(["man", "--warnings", "-l", page], capture_output=True, encoding="utf-8", check=True)
    assert result.stderr == ""
    for command in ("devices", "sweep", "watch", "explain", "fix", "report"):
        assert f"tdrscope-cli {command}" in result.stdout
    assert "--include-source" in result.stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("rep", ["report"]),
        ("report --incl", ["--include-source", "--include-arguments"]),
        ("report --format b", ["bbcode"]),
        ("watch -- program --", []),
    ],
)
def test_shell_completion(installed: Path, typed: str, offered: list[str]) -> None:
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _tdrscope_cli "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    completion = installed / "share/bash-completion/completions/tdrscope-cli"
    assert run("bash", "-c", script, completion, installed / "bin/tdrscope-cli", *typed.split()).split() == offered


def test_the_deb_installs_works_and_leaves_nothing(packages: Path, tmp_path: Path) -> None:
    deb = next(packages.glob("*.deb"))
    assert "libqt6charts6" in run("dpkg-deb", "--field", deb, "Depends")
    assert "Inst tdrscope" in run("apt-get", "install", "--simulate", "--reinstall", "--no-install-recommends", deb)

    # A root of its own leaves this machine's packages alone. Its database is empty, so apt checked the dependencies.
    root = tmp_path / "root"
    (root / "var/lib/dpkg/updates").mkdir(parents=True)
    (root / "var/lib/dpkg/status").touch()
    dpkg = ["dpkg", f"--root={root}", f"--log={tmp_path}/dpkg.log", "--force-not-root,depends,bad-path"]
    run(*dpkg, "--install", deb)
    for part in ("applications/*.desktop", "metainfo/*.xml", "man/man1/*.gz", "bash-completion/*/*", "doc/*/copyright"):
        assert list(root.glob(f"usr/share/{part}")), part
    does_the_main_job(root / "usr", tmp_path)
    run(*dpkg, "--remove", "tdrscope")
    assert not (root / "usr").exists()


def test_the_portable_archive_does_the_main_job(portable: Path, tmp_path: Path) -> None:
    does_the_main_job(portable, tmp_path)


def test_the_programs_need_no_cpp_library_as_new_as_the_compiler(portable: Path) -> None:
    programs = [*portable.glob("bin/tdrscope*"), *portable.glob("libexec/tdrscope/tdrscope-*")]
    assert len(programs) == 4
    for program in programs:
        assert "GLIBCXX_" not in run("readelf", "--version-info", program), program


@pytest.mark.parametrize("platform", ["xcb", "offscreen"])
def test_the_portable_archive_loads_only_its_own_qt(portable: Path, tmp_path: Path, platform: str) -> None:
    # An unknown option ends the program once Qt has started on the display.
    program = str(portable / "bin/tdrscope")
    command = ["xvfb-run", "-a", "env", "LD_DEBUG=libs", f"QT_QPA_PLATFORM={platform}", program, "--unknown"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=120, check=False)
    assert "Unknown option" in log.stdout + log.stderr
    loaded = re.findall(r"calling init: (.*(?:libQt6|libicu|/plugins/).*)", log.stdout + log.stderr)
    assert any(f"libq{platform}.so" in path for path in loaded)
    assert [path for path in loaded if not path.startswith(str(portable))] == []


def test_the_portable_archive_has_its_licences_and_nothing_of_nvidias(portable: Path) -> None:
    licenses = portable / "share/doc/tdrscope/licenses"
    assert "GNU GENERAL PUBLIC LICENSE" in (licenses.parent / "LICENSE.txt").read_text()
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in (licenses / "LGPL-3.0.txt").read_text()
    assert list(licenses.glob("libqt6charts*.txt"))
    assert "qt6-base" in (licenses / "SOURCES.txt").read_text()
    libraries = [path.name for path in portable.rglob("*.so*")]
    assert "libQt6Core.so.6" in libraries
    assert [name for name in libraries if re.match("lib(cu|nv|OpenCL)", name)] == []


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_a_fresh_clone_builds_with_plain_cmake_and_no_cuda(tmp_path: Path) -> None:
    clone = tmp_path / "clone"
    run("git", "clone", "--depth=1", ROOT.as_uri(), clone)
    # With no optimisation and no tests, this costs a fraction of the release build.
    options = ["-DCMAKE_BUILD_TYPE=None", "-DTDRSCOPE_TESTS=OFF", "-DTDRSCOPE_CUDA=OFF"]
    assert "CUDA is left out" in run("cmake", "-B", "build/plain", "-G", "Ninja", *options, cwd=clone)
    run("cmake", "--build", "build/plain", "--parallel", str(os.cpu_count()), cwd=clone)
    run("cmake", "--install", "build/plain", "--prefix", tmp_path / "prefix", cwd=clone)
    shutil.rmtree(clone)
    does_the_main_job(tmp_path / "prefix", tmp_path)
