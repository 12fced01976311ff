"""The code that --emit writes is compiled and run, and must give the output of one whole launch."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import CACHE, Cli
from sweeping import arguments, kernel_file, require_nvcc

SOURCES = {
    "opencl": """
        __kernel void mark(__global int* out, __global const float* in, __constant int* bias, int width, int2 scale)
        {
            const size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
            out[i] += (int)in[i] + scale.y * get_group_id(1) + get_num_groups(0) * GAIN + width + bias[1];
        }""",
    "cuda": """
        #include <stdio.h>
        __constant__ int bias[2];
        __global__ void mark(int* out, const float* in, int width, int2 scale)
        {
            const size_t i = (blockIdx.y * blockDim.y + threadIdx.y) * width + blockIdx.x * blockDim.x + threadIdx.x;
            out[i] += (int)in[i] + scale.y * blockIdx.y + gridDim.x * GAIN + width + bias[1];
        }
        int main() { return puts("not the example"); }""",
}
ITEMS = 48 * 20
EXPECTED = sum(1 + i + 3 * (i // 48 // 4) + 6 * 2 + 48 + 9 for i in range(ITEMS))
LANGUAGES = {
    "opencl": ("opencl", "chunked.c", ["cc", "-Wall", "-Werror", "chunked.c", "-lOpenCL"]),
    "pyopencl": ("opencl", "chunked.py", []),
    "cuda": ("cuda", "chunked.cu", ["nvcc", "-arch=native", "chunked.cu"]),
    "cupy": ("cuda", "chunked.py", []),
}


def write_code(cli: Cli, language: str, kernel: Path) -> None:
    specs = arguments(out=f"int[{ITEMS}]=1", width="48", scale="0,3", bias="int[2]=9")
    words = ["--global", "48,20", "--local", "8,4", "-D", "GAIN=2", "--arg", f"in=float[{ITEMS}]=sequence", *specs]
    result = cli.run("sweep", "--yes", "--kernel", kernel, *words, "--emit", language)
    assert result.returncode == 0, result.stderr

    # This job is safe whole, so the chunk is made small and uneven to exercise the cut.
    code, changed = re.subn(r"(?i)(chunk_(groups|blocks) = )30\b", r"\g<1>7", result.stdout)
    assert changed == 1
    (cli.folder / LANGUAGES[language][1]).write_text(code)


@pytest.mark.parametrize("language", LANGUAGES)
def test_generated_code_gives_the_whole_output(cli: Cli, language: str) -> None:
    api, name, compile_line = LANGUAGES[language]
    path = kernel_file(cli, api, SOURCES[api])
    if api == "cuda":
        require_nvcc()
    if not compile_line:
        pytest.importorskip(language)
    write_code(cli, language, path)
    if compile_line:
        subprocess.run(compile_line, cwd=cli.folder, check=True)
    for variant in ([], ["adapt"]):
        program = ["./a.out"] if compile_line else [sys.executable, name]
        output = subprocess.run([*program, *variant], cwd=cli.folder, capture_output=True, text=True, check=True).stdout
        assert float(output.removeprefix("sum of out:")) == EXPECTED


def test_generated_c_compiles_with_mingw(cli: Cli) -> None:
    compiler = shutil.which("x86_64-w64-mingw32-gcc", path=CACHE / "mingw-gcc-15/bin")
    if compiler is None:
        pytest.skip("MinGW is not installed")
    write_code(cli, "opencl", kernel_file(cli, "opencl", SOURCES["opencl"]))
    # MinGW must not see this system's other headers.
    (cli.folder / "CL").symlink_to("/usr/include/CL")
    subprocess.run([compiler, "-Wall", "-Werror", "-isystem", ".", "-c", "chunked.c"], cwd=cli.folder, check=True)
