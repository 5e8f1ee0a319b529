"""Opening a form again: one that came too late to be shown, or whose submission was refused.

A submission needs none of this, as it carries its whole call.
"""

import hashlib
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from cachetools import TTLCache

from handlers.core.last_requests import erase_from
from handlers.core.reply import Button, Field, Form, Input, Reply
from handlers.core.request import Asker, Call, Request

_HELD = "_form"  # The argument by which a button names a held form.
_MOST_HELD, _HELD_SECONDS = 10_000, 3600


class _Key(NamedTuple):
    community: str
    user: str
    name: str


class _Held(NamedTuple):
    form: Form
    opener: Call


class HeldForms:
    """Each person's recent forms, in memory only."""

    def __init__(self) -> None:
        self._held: TTLCache[_Key, _Held] = TTLCache(_MOST_HELD, _HELD_SECONDS)
        self._lock = threading.Lock()

    def offered(self, reply: Reply, asker: Asker, opener: Call) -> Reply:
        """A reply with a form, as it reads wherever the form cannot open at once."""
        if not (form := reply.form):
            return reply
        button = Button("Open the form", self._hold(asker, _Held(form, opener)))
        title, text = reply.title or form.title, reply.text or form.text
        return replace(reply, title=title, text=text, buttons=[button, *reply.buttons])

    def named_by(self, asker: Asker, call: Call) -> Form | None:
        """With None, such as after a restart, the call runs and makes the form afresh."""
        held = self._get(asker, call.arguments.get(_HELD, ""))
        return held.form if held else None

    def with_typed(self, reply: Reply, request: Request) -> Reply:
        """A refused submission shows what was typed, and offers the form with that filled in."""
        filled, call = request.filled, request.call
        if not filled or not reply.failed or reply.form or not isinstance(call, Call):
            return reply
        if not (held := self._get(request.asker, call.encode())):
            return replace(reply, fields=[*reply.fields, *typed_fields(filled)])
        inputs = [each._replace(value=filled.get(each.name, "")) for each in held.form.inputs]
        draft = held._replace(form=held.form._replace(inputs=inputs))
        return replace(
            reply,
            fields=[*reply.fields, *typed_fields(filled, inputs)],
            buttons=[*reply.buttons, Button("Edit", self._hold(request.asker, draft))],
        )

    def erase(self, column: Literal["user", "community"], value: str) -> None:
        with self._lock:
            erase_from(self._held, column, value)

    def expire(self) -> None:
        with self._lock:
            self._held.expire()

    def _hold(self, asker: Asker, held: _Held) -> Call:
        """Returns the call that opens it. Its submission finds it by the form's own call."""
        digest = hashlib.sha256(repr(held.form).encode()).hexdigest()[:8]
        with self._lock:
            for name in (digest, held.form.call.encode()):
                self._held[_Key(asker.community, asker.user, name)] = held
        return Call(held.opener.command, {**held.opener.arguments, _HELD: digest})

    def _get(self, asker: Asker, name: str) -> _Held | None:
        with self._lock:
            return self._held.get(_Key(asker.community, asker.user, name))


def typed_fields(filled: Mapping[str, str], inputs: Sequence[Input] = ()) -> list[Field]:
    """Each value goes by its input's label, or if the form is no longer held, by its name."""
    prompts = {each.name: each.prompt for each in inputs}
    lines = [f"{prompts.get(name, f'{name}:')} {value}" for name, value in filled.items() if value]
    return [Field("What you typed", "\n".join(lines))] if lines else []
