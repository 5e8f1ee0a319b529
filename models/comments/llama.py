"""One answer from a GGUF chat model, through llama.cpp."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

CONTEXT_TOKENS = 1536
ANSWER_TOKENS = 100


class Chat(NamedTuple):
    messages: list[dict[str, str]]
    grammar: str  # In GBNF: all that the answer may be.


def answer(model: Path, chat: Chat) -> str:
    """One line, which may be cut short."""
    from llama_cpp import LlamaGrammar

    if not chat.grammar:
        return ""
    reply = _loaded(model).create_chat_completion(
        chat.messages,
        grammar=LlamaGrammar.from_string(chat.grammar, verbose=False),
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
