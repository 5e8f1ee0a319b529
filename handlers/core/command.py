"""A command is declared once. Discord's tree, Slack's manifest, parsing and help follow from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from db.discovery import import_all
from db.errors import UserError
from db.state.turns import Scope
from handlers.core.context import Context
from handlers.core.reply import Reply
from handlers.core.request import Call, Role

Handler = Callable[..., Reply | Call]  # A Call passes the request on to that command.


class Choice(NamedTuple):
    label: str
    value: str


class Unclear(UserError):
    """An option's text could mean several things. Each choice becomes a button."""

    def __init__(self, message: str, choices: Sequence[Choice] = ()) -> None:
        super().__init__(message)
        self.choices = choices


def find_each[T](
    context: Context, names: Sequence[str], find: Callable[[Context, str], T], between: str
) -> list[T]:
    """If one name is unclear, each choice is the whole list with that one replaced."""
    found = []
    for index, name in enumerate(names):
        try:
            found.append(find(context, name))
        except Unclear as unclear:
            retries = [
                Choice(label, between.join([*names[:index], value, *names[index + 1 :]]))
                for label, value in unclear.choices
            ]
            raise Unclear(str(unclear), retries) from None
    return found


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    # Text to the handler's argument. Raises UserError, or ValueError("expected ...").
    parse: Callable[[Context, str], Any] = lambda _, text: text
    required: bool = False  # An optional one that is left out takes the handler's default.
    choices: tuple[str, ...] = ()
    suggest: Callable[[Context, str], Sequence[Choice]] | None = None
    pattern: str = ""  # Picks this option off the end of a typed line, unnamed.
    hidden: bool = False  # Set by buttons; left out of the platforms' forms and of help.
    is_brief: bool = False  # In a typed line, words after its value belong to the unnamed text.
    holds_equals: bool = False  # In a typed line, `name=` is part of its value.
    is_prose: bool = False  # In a typed line, its value may hold what looks like an option.
    is_file: bool = False  # The handler gets the request's Upload.


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    options: tuple[Option, ...]
    handler: Handler
    role: Role
    stores: bool
    menu: str
    hidden: bool
    split: Callable[[Context, str], dict[str, str]] | None
    queued: bool = False
    turn: Scope | None = None

    @property
    def visible_options(self) -> list[Option]:
        return [option for option in self.options if not option.hidden]

    @property
    def usage(self) -> str:
        shown = self.visible_options
        return " ".join(o.name.upper() if o.required else f"[{o.name}]" for o in shown)


_DECLARED: dict[str, Command] = {}
_USUAL_TURNS: dict[Role, Scope] = {Role.STUDENT: "user", Role.STAFF: "community"}


def command[H: Handler](
    name: str,
    description: str,
    *options: Option,
    role: Role = Role.STUDENT,
    stores: bool = False,
    menu: str = "",
    hidden: bool = False,
    split: Callable[[Context, str], dict[str, str]] | None = None,
    queued: bool = False,
    turn: Scope | None = None,
) -> Callable[[H], H]:
    """Declare a chat command; a name of two words is a subcommand.

    stores: it saves something, so it is off where the disk is wiped.
    menu: its label in a message's context menu, which it has in place of a slash command.
    hidden: only buttons call it.
    split: shares out the unnamed words of a typed line, which otherwise go to the first option.
    queued: it is slow, so uses of it wait their turn and hold up no other command.
    turn: whose rows it changes. It runs alone among the commands that change theirs. One that
        stores has the user's turn, or for staff the community's. A queued one takes its own.
    """
    if stores and not queued and not turn:
        turn = _USUAL_TURNS.get(role)

    def declare(handler: H) -> H:
        unlisted = hidden or bool(menu)
        _DECLARED[name] = Command(
            name, description, options, handler, role, stores, menu, unlisted, split, queued, turn
        )
        return handler

    return declare


@cache
def commands() -> dict[str, Command]:
    """Every command declared in a module of handlers.commands."""
    import_all("handlers.commands")
    return dict(sorted(_DECLARED.items()))
