"""One answer from a GGUF chat model, through llama.cpp."""

import os
from functools import cache
from pathlib import Path
from typing import Any

Messages = list[dict[str, str]]

CONTEXT_TOKENS = 1536
ANSWER_TOKENS = 72


def answer(model: Path, chat: Messages) -> str:
    """One line, which may be cut short."""
    reply = _loaded(model).create_chat_completion(
        chat,
        stop=["\n"],
        temperature=0,
        max_tokens=ANSWER_TOKENS,
    )
    return reply["choices"][0]["message"]["content"]


@cache
def _loaded(model: Path) -> Any:
    from llama_cpp import Llama

    threads = int(os.environ.get("OMP_NUM_THREADS", 0)) or None
    return Llama(
        str(model), n_ctx=CONTEXT_TOKENS, n_threads=threads, n_threads_batch=threads, verbose=False
    )
