"""Runs a GGUF model in a process of its own, because llama.cpp aborts on some damaged files.

The child reads one JSON request a line and prints one JSON answer a line.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from models.errors import ModelError

Messages = list[dict[str, str]]

SCHEMA = {
    "type": "object",
    "properties": {"point": {"type": "string", "maxLength": 140}},
    "required": ["point"],
    "additionalProperties": False,
}
CONTEXT_TOKENS = 1024
ANSWER_TOKENS = 48


def require_installed() -> None:
    if find_spec("llama_cpp") is None:
        raise ModelError("llama-cpp-python is not installed; run scripts/install-llm.sh")


@contextmanager
def running(model: Path) -> Iterator[Callable[[Messages], str]]:
    """Gives a function from a chat to the model's answer, which is meant to fit `SCHEMA`."""
    require_installed()
    command = [sys.executable, "-P", "-m", __name__, str(model)]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0
    ) as child:

        def ask(messages: Messages) -> str:
            assert child.stdin and child.stdout
            try:
                child.stdin.write(json.dumps(messages).encode() + b"\n")
                return json.loads(child.stdout.readline())
            except (OSError, ValueError):
                raise ModelError(
                    f"llama.cpp could not run {model}; check that it is a whole GGUF file of a "
                    "chat model, and that it fits in memory"
                ) from None

        try:
            yield ask
        finally:
            child.kill()


def _serve(path: str) -> None:
    from llama_cpp import Llama

    threads = int(os.environ.get("OMP_NUM_THREADS", 0)) or None
    model = Llama(
        path, n_ctx=CONTEXT_TOKENS, n_threads=threads, n_threads_batch=threads, verbose=False
    )
    for line in sys.stdin:
        reply: Any = model.create_chat_completion(
            json.loads(line),
            response_format={"type": "json_object", "schema": SCHEMA},
            temperature=0,
            max_tokens=ANSWER_TOKENS,
        )
        print(json.dumps(reply["choices"][0]["message"]["content"]), flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1])
