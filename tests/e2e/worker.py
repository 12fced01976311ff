"""Talks to a worker directly, as tdrscope does."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

Message = dict[str, Any]


@contextmanager
def conversation(
    command: list[str], env: dict[str, str], folder: Path, errors: IO[str] | None = None
) -> Iterator[Callable[[Message], Message]]:
    # A worker ends as soon as its input closes, so each answer is read first.
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, env=env, stdin=pipe, stdout=pipe, stderr=errors, text=True) as worker:

        def ask(message: Message) -> Message:
            assert worker.stdin
            assert worker.stdout
            print(json.dumps(message), file=worker.stdin, flush=True)
            reply: Message = next(answer for answer in map(json.loads, worker.stdout) if not answer.get("started"))
            return reply

        yield ask


def answer_of(
    command: list[str], env: dict[str, str], folder: Path, message: Message, errors: IO[str] | None = None
) -> Message:
    with conversation(command, env, folder, errors) as ask:
        return ask(message)
