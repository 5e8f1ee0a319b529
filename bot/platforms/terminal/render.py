"""A reply as text for a terminal, or as JSON for a script."""

import json
from dataclasses import replace
from pathlib import Path

import click

from bot.platforms.layout import table_lines
from db.output import printable
from handlers.core.reply import Field, Form, Input, Reply
from handlers.core.request import Call


def typed(call: Call) -> str:
    """What to type for the same effect as a button."""
    named = [f"{name}:{value}" for name, value in call.arguments.items()]
    return " ".join([f"/{call.command}", *named])


def described(asked: Input) -> str:
    choices = f"One of: {', '.join(asked.choices)}." if asked.choices else ""
    hint = asked.hint and f"{asked.hint.removesuffix('.')}."
    return " ".join(filter(None, [hint, choices, "" if asked.required else "Optional."]))


def spelled_out(reply: Reply, form: Form) -> Reply:
    """Where nothing can prompt, a form is the command that submits it."""
    values = {i.name: f'"{i.value}"' if i.value else i.name.upper() for i in form.inputs}
    command = typed(Call(form.call.command, {**form.call.arguments, **values}))
    lines = [f"{each.name}: {each.prompt} {described(each)}".rstrip(": ") for each in form.inputs]
    fields = [*reply.fields, Field("Type", command), Field("With", "\n".join(lines))]
    return replace(reply, fields=fields, buttons=reply.buttons[1:])  # The first opens the form.


def as_text(reply: Reply, chart: Path | None, file: Path | None, numbered: bool) -> str:
    """Buttons are numbered in a conversation, and otherwise spelled out as commands."""

    def styled(text: str, **style: object) -> str:
        return click.style(printable(text), **style) if text else ""  # type: ignore[arg-type]

    if numbered:
        buttons = "  ".join(f"[{n}] {button.label}" for n, button in enumerate(reply.buttons, 1))
    else:
        buttons = "\n".join(
            f"[{b.label}] {typed(b.call)}" for b in reply.buttons if not b.call.shared
        )
    opening = [
        styled(reply.title, bold=True, fg="cyan"),
        styled(reply.text, fg="red" if reply.failed else None),
    ]
    parts = [
        "\n".join(filter(None, opening)),
        *(f"{styled(name, bold=True)}\n{printable(text)}" for name, text in _fields(reply)),
        printable("\n".join(table_lines(reply.table))) if reply.table else "",
        f"Chart saved to {chart}" if chart else "",
        f"File saved to {file}" if file else "",
        styled(reply.footer, dim=True),
        styled(buttons, fg="yellow"),
    ]
    return "\n\n".join(filter(None, parts))


def as_json(reply: Reply, chart: Path | None, file: Path | None) -> str:
    return json.dumps(
        {
            "title": reply.title,
            "text": reply.text,
            "fields": [field._asdict() for field in _fields(reply)],
            "table": reply.table and reply.table._asdict(),
            "chart": reply.chart and {"alt": reply.chart.alt, "path": chart and str(chart)},
            "file": file and str(file),
            "footer": reply.footer,
            "buttons": [{"label": b.label, "command": typed(b.call)} for b in reply.buttons],
            "private": reply.private,
            "failed": reply.failed,
        },
        ensure_ascii=False,
    )


def _fields(reply: Reply) -> list[Field]:
    """A terminal has nowhere to link to."""
    listed = [Field(name, "\n".join(link.label for link in links)) for name, links in reply.links]
    return [*reply.fields, *listed]
