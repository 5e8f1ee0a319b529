"""Confirming in a terminal how tables are read."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import click

from bot.cli.output import progress, say
from db.errors import UserError
from db.ingest.hints import Hints
from db.ingest.inspection import AddOptions, Inspection
from db.ingest.review import TABLE_HEADER, Doubt, Proposal, short_title
from db.output import padded, printable

_FIELD_WIDTH = 24  # With the gaps between the columns.
_CORRECT, _SKIP = "c", "s"


def confirm(inspection: Inspection) -> Inspection:
    """Ask until each table that waits has been accepted or skipped."""
    while waiting := inspection.waiting:
        _show(waiting[0])
        options = _decide(waiting[0], inspection.options)
        try:
            with progress() as step:
                inspection = inspection.after(options, step)
        except UserError as error:
            say(str(error))
    return inspection


def _show(proposal: Proposal) -> None:
    width = max((shutil.get_terminal_size().columns - _FIELD_WIDTH) // 2, 20)
    table = padded([TABLE_HEADER, *proposal.rows(width)])
    say(f"\n{proposal.heading}:")
    for line in filter(None, [*table, proposal.left_out_line]):
        say(f"  {line}")
    for number, doubt in enumerate(proposal.doubts, 1):
        say(f"\nQuestion {number}. {doubt.wording}")
        for index, choice in enumerate(doubt.choices, 1):
            say(f"  {index}. {doubt.label(choice)}")
    say("")


def _decide(proposal: Proposal, options: AddOptions) -> AddOptions:
    if proposal.doubts:
        return _answer_all(proposal, options)
    while True:
        match _prompt(f"Enter accepts, {_CORRECT} corrects, {_SKIP} skips").casefold():
            case "" | "y" | "yes":
                return replace(options, decisions=proposal.accept())
            case "c" | "correct":
                return _correct(proposal, options)
            case "s" | "skip":
                return replace(options, decisions=proposal.skip())


def _answer_all(proposal: Proposal, options: AddOptions) -> AddOptions:
    for number, doubt in enumerate(proposal.doubts, 1):
        how = f"a --{doubt.option}, such as {doubt.example}"
        if doubt.choices:
            how = f"its number, or a --{doubt.option} of your own"
        while True:
            typed = _prompt(f"Answer {number} ({how}; {_CORRECT} corrects, {_SKIP} skips)")
            if typed.casefold() == _CORRECT:
                return _correct(proposal, options)
            if typed.casefold() == _SKIP:
                return replace(options, decisions=proposal.skip())
            try:
                options = _with_answer(proposal, options, doubt, typed)
                break
            except ValueError as error:
                say(f"That will not do: {error}.")
        proposal = replace(proposal, decisions=options.decisions)
    return options


def _with_answer(proposal: Proposal, options: AddOptions, doubt: Doubt, typed: str) -> AddOptions:
    if (index := _index(typed, doubt.choices)) is not None:
        chosen = Hints().given(doubt.option, doubt.choices[index])
        return replace(options, decisions=proposal.answer(chosen))
    if not typed or (doubt.choices and typed.isdecimal()):
        raise ValueError("expected one of the numbers" if doubt.choices else "it needs an answer")
    return options.with_typed(proposal, Hints().given(doubt.option, typed))


def _correct(proposal: Proposal, options: AddOptions) -> AddOptions:
    fields = proposal.fields
    if (index := _choose("Which field", fields)) is None:
        return options
    name = fields[index]
    titles = [*proposal.choices_for(name), None]
    labels = [f"“{short_title(title)}”" if title else "none" for title in titles]
    if (index := _choose(f"Which column is {name}", labels)) is None:
        return options
    return replace(options, decisions=proposal.answer(proposal.correction(name, titles[index])))


def _choose(question: str, labels: Sequence[str]) -> int | None:
    """By its number or by its label."""
    items = [f"{number:>3}. {label}" for number, label in enumerate(labels, 1)]
    across = max(shutil.get_terminal_size().columns // (max(map(len, items), default=0) + 2), 1)
    down = max(-(-len(items) // across), 1)
    columns = [items[start : start + down] for start in range(0, len(items), down)]
    if rows := list(zip_longest(*columns, fillvalue="")):
        say("\n".join(padded(rows)))
    names = [label.strip("“”").casefold() for label in labels]
    while typed := _prompt(f"{question}? (Enter goes back)"):
        if (index := _index(typed, labels)) is not None:
            return index
        if typed.casefold() in names:
            return names.index(typed.casefold())
        say("That is not in the list.")
    return None


def _index(typed: str, among: Sequence[str]) -> int | None:
    numbers = [str(number) for number in range(1, len(among) + 1)]
    return numbers.index(typed) if typed in numbers else None


def _prompt(text: str) -> str:
    return click.prompt(printable(text), "", show_default=False, err=True).strip()
