"""The code that moves a slice's groups into a smaller range, run by the real worker."""

import base64
import struct
from typing import Any

from conftest import BIN, ROOT, Cli
from sweeping import both_apis, require
from worker import conversation

GROUPS = [12, 10, 6]
SHARES = [511, 1023, 340]
SOURCES = {
    "cuda": """extern "C" __global__ void mark(float* seen) {
        seen[(blockIdx.z * 10 + blockIdx.y) * 12 + blockIdx.x] = 1; }""",
    "opencl": """__kernel void mark(__global float* seen) {
        seen[(get_group_id(2) * 10 + get_global_id(1)) * 12 + get_group_id(0)] = 1; }""",
}


def squeezed(group: int) -> int:
    x, y, z = (
        index * share // 1023 for index, share in zip((group % 12, group // 12 % 10, group // 120), SHARES, strict=True)
    )
    return (z * 10 + y) * 12 + x


@both_apis
def test_each_group_lands_on_its_own_place_in_the_smaller_range(cli: Cli, api: str) -> None:
    require(api)
    source = "".join((ROOT / "core/compute" / api / name).read_text() for name in ("prelude.txt", "squeeze.txt"))
    options = [f"-DTDR_GROUPS_{axis}={groups}UL" for axis, groups in zip("XYZ", GROUPS, strict=True)]
    memory = {"type": {"scalar": "float"}, "shape": [720]}
    squeeze = sum(share << 10 * axis for axis, share in enumerate(SHARES))
    with conversation([str(BIN / "tdrscope-worker")], cli.env, cli.folder) as ask:

        def reply(op: str, **request: object) -> Any:  # noqa: ANN401
            answer = ask({"op": op, "request": request})
            assert not answer.get("failure"), answer
            return answer["reply"]

        address = next(each["address"] for each in reply("list")["devices"] if each["runtime"]["api"] == api)
        program = {"address": address, "source": source + SOURCES[api], "folder": ".", "options": options}
        reply(
            "launch",
            kernel=reply("build", program=program, symbol="mark", group_size=1)["id"],
            arguments=[{"name": "seen", "bytes": base64.b64encode(bytes(8)).decode(), "memory": [memory]}],
            range={
                "groups": GROUPS,
                "local": [1, 1, 1],
                "slice": {"first": 5, "stride": 37, "count": 19},
                "squeeze": squeeze,
            },
        )
        seen = struct.unpack("720f", base64.b64decode(reply("read", name="seen")))
    assert {place for place, mark in enumerate(seen) if mark} == {squeezed(5 + 37 * index) for index in range(19)}
