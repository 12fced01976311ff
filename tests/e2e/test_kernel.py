"""Users' own kernels: taking the file as it is, describing the launch, and proving the cut."""

import json
import shlex
import struct

import pytest
from conftest import Cli
from sweeping import EXAMPLES, arguments, both_apis, device_for, kernel_file, require, require_cpu, said, sweep

EVERY_KIND = {
    "opencl": """
        typedef float real;
        typedef struct { int count; float4 scale; } Settings;
        __kernel void other(__global int* unused) {}
        __kernel void every(__global real* out, __global const int* order, __constant float* table, real gain,
                            float2 shift, Settings settings, __local float* scratch, __read_only image2d_t picture)
        {
            const size_t i = get_global_id(0);
            scratch[get_local_id(0)] = table[1] * gain + shift.y + settings.count * settings.scale.w;
            barrier(CLK_LOCAL_MEM_FENCE);
            out[i] = order[i] + scratch[0] + read_imagef(picture, (int2)(3, 2)).x + OFFSET;
        }""",
    "cuda": """
        typedef float real;
        struct Settings { int count; float4 scale; };
        __constant__ float table[2];
        __global__ void other(int* unused) {}
        namespace demo {
        __global__ void every(real* out, const int* order, real gain, float2 shift, Settings settings,
                              cudaTextureObject_t picture)
        {
            extern __shared__ float scratch[];
            const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
            scratch[threadIdx.x] = table[1] * gain + shift.y + settings.count * settings.scale.w;
            __syncthreads();
            out[i] = order[i] + scratch[0] + tex2D<float>(picture, 3, 2) + OFFSET;
        }}""",
}


def outcome_of(cli: Cli, workload: object) -> str:
    (cli.folder / "job.json").write_text(json.dumps(workload))
    return str(sweep(cli, "--workload", "job.json")["outcome"])


@both_apis
def test_every_kind_of_argument_reaches_the_kernel(cli: Cli, api: str) -> None:
    (cli.folder / "table.bin").write_bytes(struct.pack("2f", 0, 3))
    specs = arguments(
        out="float[n]",
        order="int[n]=sequence(5,2)",
        table="float[2]=file(table.bin)",
        gain="2",
        shift="float2(0,7)",
        settings="{int(4), float4(0,0,0,2.5)}",
        picture="texture float[4,4]=sequence",
    )
    specs += arguments(scratch="local float[32]") if api == "opencl" else ["--shared", "32*4"]
    words = ["--entry", "every", "-D", "OFFSET=100", "--param", "n=256", "--global", "n", "--local", "32", *specs]
    result = sweep(cli, "--kernel", kernel_file(cli, api, EVERY_KIND[api]), *words, "--save-workload", "saved.json")
    assert result["chunk"]["same_output"] is True
    assert "safe as one launch" in result["answer"]

    # A workload can state its output, which lets the host check each value. Only whole launches fill all of it.
    workload = json.loads((cli.folder / "saved.json").read_text())
    workload |= {"global": ["32"], "params": {"n": "32"}}
    for expected, exit_code in [("5 + 2*i + 3*2 + 7 + 10 + 11 + 100", 0), ("0", 1)]:
        (cli.folder / "saved.json").write_text(json.dumps(workload | {"check": {"buffer": "out", "expect": expected}}))
        assert cli.run("sweep", "--yes", "--workload", "saved.json").returncode == exit_code


POSITIONS = {
    "opencl": """
        size_t row(void) { return get_global_id(2) * get_global_size(1) + get_global_id(1); }
        __kernel void positions(__global uint* out)
        {
            out[row() * get_global_size(0) + get_global_id(0)] = 1 + get_group_id(0) + 7 * get_group_id(1) +
                53 * get_group_id(2) + 401 * get_num_groups(0) + 3001 * get_num_groups(2) + get_work_dim();
        }""",
    "cuda": """
        __device__ unsigned block() { return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
        __global__ void positions(unsigned* out)
        {
            out[block() * 8 + threadIdx.y * 4 + threadIdx.x] = 1 + blockIdx.x + 7 * blockIdx.y + 401 * gridDim.z;
        }""",
}


@both_apis
def test_ids_counts_and_sizes_stay_right_in_three_dimensions(cli: Cli, api: str) -> None:
    words = ["--grid", "5,3,7", "--block", "4,2,1", *arguments(out="uint[5*3*7*8]")]
    result = sweep(cli, "--kernel", kernel_file(cli, api, POSITIONS[api]), *words)
    assert result["job"]["size"] == 5 * 3 * 7 * 8
    assert result["chunk"]["same_output"] is True
    assert "the whole range" in said(result)


@pytest.mark.parametrize(
    ("body", "same", "reason"),
    [
        ("", None, "left its buffers as they were"),
        ("out[get_global_id(0)] = 0.0f / out[get_global_id(0)];", None, "is NaN"),
        ("\n#undef get_global_id\nout[get_global_id(0) % 256] = get_local_id(0) + 1;", False, "different output"),
    ],
)
def test_only_real_output_proves_the_cut(cli: Cli, body: str, same: bool | None, reason: str) -> None:
    require_cpu()
    path = kernel_file(cli, "opencl", f"__kernel void k(__global float* out) {{ {body} }}")
    result = sweep(cli, "--kernel", path, "--global", "256", "--local", "16", *arguments(out="float[256]"))
    assert result["chunk"]["same_output"] is same
    assert reason in said(result)


def test_cost_in_a_narrow_band_is_found(cli: Cli) -> None:
    require_cpu()
    source = """__kernel void band(__global float* out, int turns) {
        const size_t i = get_global_id(0);
        float x = i;
        for (int turn = 0; turn < (i / 4096 == 700 ? turns : 1); ++turn) x = x * 0.999f + 1;
        out[i] = x; }"""
    words = ["--param", "turns=100000", "--global", "4096*1000", "--local", "16"]
    specs = arguments(out="float[4096*1000]", turns="turns")
    result = sweep(cli, "--kernel", kernel_file(cli, "opencl", source), *words, *specs)
    # The band takes several chunk times, and everything else together far less than one.
    assert result["chunk"]["size"] < 4096
    assert "Cost depends on position" in said(result)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_source_is_read_as_editors_save_it(cli: Cli, encoding: str) -> None:
    folder = cli.folder / "my kernels ядра"
    folder.mkdir()
    (folder / "gain.h").write_text("#define GAIN 2\n")
    source = '// größer\r\n#include "gain.h"\r\n__kernel void k(__global int* out) { out[get_global_id(0)] = GAIN; }'
    (folder / "k.cl").write_bytes(source.encode(encoding))
    result = sweep(cli, "--kernel", folder / "k.cl", "--global", "512", *arguments(out="int[512]"))
    assert result["chunk"]["same_output"] is True


@both_apis
def test_compiler_errors_have_the_users_line_numbers(cli: Cli, api: str) -> None:
    result = cli.run("sweep", "--yes", "--kernel", kernel_file(cli, api, "\n\nint broken(void) { return nothing; }\n"))
    assert result.returncode == 1
    assert "kernel.cl:3" in result.stderr or "kernel.cu(3)" in result.stderr


@pytest.mark.parametrize("fill", ["random(0,1,7)", "sequence"])
def test_a_large_image_is_filled_like_a_buffer(cli: Cli, fill: str) -> None:
    require_cpu()
    source = """__kernel void compare(__global int* out, __global const float* flat, __read_only image2d_t picture) {
        for (int y = 0; y < 2500; ++y) {
            const int x = get_global_id(0) * 31;
            if (read_imagef(picture, (int2)(x, y)).x != flat[y * 2001 + x]) out[1L << 44] = 1;
        } }"""
    values = arguments(out="int[1]", flat=f"float[2001*2500]={fill}", picture=f"image float[2001,2500]={fill}")
    result = sweep(cli, "--kernel", kernel_file(cli, "opencl", source), "--global", "64", *values)
    assert result["outcome"] == "finished"


@pytest.mark.parametrize(
    ("shape", "fetch"),
    [("2001,2500", "tex2D<float>(picture, x, row)"), ("2001,50,50", "tex3D<float>(picture, x, row % 50, row / 50)")],
)
def test_a_large_cuda_texture_is_filled_like_a_buffer(cli: Cli, shape: str, fetch: str) -> None:
    source = f"""__global__ void compare(int* wrong, const float* flat, cudaTextureObject_t picture) {{
        const int x = threadIdx.x * 31;
        for (int row = 0; row < 2500; ++row) if ({fetch} != flat[row * 2001 + x]) *wrong = 1; }}"""
    job = {
        "sources": {"cuda": kernel_file(cli, "cuda", source).name},
        "global": ["64"],
        "local": ["64"],
        "args": {
            "wrong": "int[1]",
            "flat": "float[2001*2500]=random(0,1,7)",
            "picture": f"texture float[{shape}]=random(0,1,7)",
        },
        "check": {"buffer": "wrong", "expect": "0"},
    }
    assert outcome_of(cli, job) == "finished"


@both_apis
@pytest.mark.parametrize("is_included", [False, True])
def test_work_that_is_shared_among_the_range_is_never_given_to_a_smaller_one(
    cli: Cli, api: str, is_included: bool
) -> None:
    start, space, item, items = {
        "cuda": ("__global__ void share(", "", "(blockIdx.x * blockDim.x + threadIdx.x)", "(gridDim.x * blockDim.x)"),
        "opencl": ("__kernel void share(", "__global ", "get_global_id(0)", "get_global_size(0)"),
    }[api]
    (cli.folder / "items.h").write_text(f"#define ITEMS {items}\n")
    # A buffer that is declared const is never refilled, so the check of any later launch finds the flag.
    heading = '#include "items.h"' if is_included else f"#define ITEMS {items}"
    source = f"""{heading}
        {start}{space}float* out, {space}const int* shrunk, int rounds) {{
            float x = {item};
            for (int round = 0; round < rounds; ++round) x = x * 0.999f + 1;
            out[{item}] = x;
            if (ITEMS != 1 << 24) *({space}int*)shrunk = 1; }}"""
    job = {
        "sources": {api: kernel_file(cli, api, source).name},
        "params": {"rounds": "1000000" if (device_for(api) or {})["kind"] == "gpu" else "1000"},
        "global": ["1 << 24"],
        "args": {"out": "float[1 << 24]", "shrunk": "int[1]", "rounds": "rounds"},
        "check": {"buffer": "shrunk", "expect": "0"},
    }
    assert outcome_of(cli, job) == "finished"


@both_apis
@pytest.mark.parametrize("step", ["", "n"])
def test_no_work_item_lies_outside_the_size_that_it_is_passed(cli: Cli, api: str, step: str) -> None:
    start, space, x, y = {
        "cuda": ("__global__ void", "", "blockIdx.x * 16 + threadIdx.x", "blockIdx.y"),
        "opencl": ("__kernel void", "__global ", "get_global_id(0)", "get_global_id(1)"),
    }[api]
    source = f"""{start} unguarded({space}float* out, {space}const int* outside, int n) {{
        const int x = {x}, y = {y};
        if (x >= n || y >= n) *({space}int*)outside = 1;
        float sum = x;
        for (int k = 0; k < n; ++k) sum = sum * 0.999f + y;
        out[(size_t)y * n + x] = sum; }}"""
    job = {
        "sources": {api: kernel_file(cli, api, source).name},
        "params": {"n": "16384:16" if (device_for(api) or {})["kind"] == "gpu" else "2048:16"},
        "global": ["n", "n"],
        "local": ["16", "1"],
        "args": {"out": "float[n*n]", "outside": "int[1]", "n": "n"},
        "check": {"buffer": "outside", "expect": "0"},
        "step": step,
    }
    assert outcome_of(cli, job) == "finished"


@pytest.mark.parametrize("items", ["w*h", "w*h-256", "roundup(w*h/128,256)"])
def test_lowered_parameters_make_a_valid_range_together(cli: Cli, items: str) -> None:
    source = "__kernel void flat(__global int* outside, int items) { if (get_global_id(0) >= items) *outside = 1; }"
    job = {
        "sources": {"opencl": kernel_file(cli, "opencl", source).name},
        "params": {"w": "1024", "h": "256"},
        "global": [items],
        "local": ["256"],
        "args": {"outside": "int[1]", "items": items},
        "check": {"buffer": "outside", "expect": "0"},
    }
    assert outcome_of(cli, job) == "finished"


def test_the_suggested_line_runs(cli: Cli) -> None:
    result = cli.run("sweep", "--yes", "--kernel", EXAMPLES / "mandelbrot.cl")
    assert result.returncode == 2
    assert "--global, image, side, iterations" in result.stderr
    assert sweep(cli, *shlex.split(result.stderr.splitlines()[-1])[2:])["chunk"]["same_output"] is True


@both_apis
def test_several_kernels_need_a_choice(cli: Cli, api: str) -> None:
    result = cli.run("sweep", "--yes", "--kernel", kernel_file(cli, api, EVERY_KIND[api]), "-D", "OFFSET=1")
    assert result.returncode == 2
    assert "other" in result.stderr
    assert "every" in result.stderr


def test_a_template_and_a_struct_with_a_pointer(cli: Cli) -> None:
    source = """template <class T> struct Row { int count; T* values; };
        template <class T, int N> __global__ void fill(Row<T> row) { row.values[blockIdx.x] = N * row.count; }"""
    words = ["--entry", "fill<float, 3>", "--grid", "9", "--block", "1", *arguments(row="{9, float[9]}")]
    assert sweep(cli, "--kernel", kernel_file(cli, "cuda", source), *words)["chunk"]["same_output"] is True


def test_fail_over_guards_the_predicted_time(cli: Cli) -> None:
    require("opencl")
    words = ["--workload", str(EXAMPLES / "chaos_game.json"), "--param", "points=3000", "--fail-over"]
    assert cli.run("sweep", "--yes", *words, "1s").returncode == 0
    assert cli.run("sweep", "--yes", *words, "0.1us").returncode == 3
