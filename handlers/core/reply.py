"""An answer as data. All text is plain: adapters escape it and fit it to their platform."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handlers.core.request import Call
from handlers.tagging.messages import Hint, Label, Link
from handlers.views.charts.specs import Chart


class Field(NamedTuple):
    name: str
    text: str


class Links(NamedTuple):
    """To messages of the channel that the reply is about."""

    name: str
    links: Sequence[Link]


class Table(NamedTuple):
    """Keep it to about 40 characters a row, for a phone."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Button(NamedTuple):
    label: str
    call: Call
    menu: str = ""  # Buttons that share one may be offered as a menu with that prompt.


class Input(NamedTuple):
    name: str  # Of the option that it fills in.
    label: str  # Up to 45 characters.
    value: str = ""  # What it opens with.
    choices: Sequence[str] = ()  # Up to 25, to pick one from. With none, the value is typed.
    hint: str = ""  # Up to 100 characters.
    required: bool = False
    long: bool = False  # A paragraph, not a line.
    most: int = 100  # Characters.

    @property
    def prompt(self) -> str:
        """The label, to stand before a value on one line."""
        return self.label if self.label.endswith("?") else f"{self.label}:"


class Form(NamedTuple):
    """Submitting it runs `call` with each input's value as an argument, "" for a blank one.

    The form holds that call, so it outlives the process, as a button does. If the call fails, the
    person is shown what they typed and can edit it. All arguments share limits.COMMAND_CHARACTERS.
    """

    title: str  # Slack shows 24 characters.
    text: str  # To be read before submitting. Up to five sentences of 100 characters.
    inputs: Sequence[Input]  # Up to five.
    call: Call


class Attachment(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Reply:
    title: str = ""
    text: str = ""
    fields: Sequence[Field] = ()
    table: Table | None = None
    chart: Chart | None = None
    file: Attachment | None = None
    footer: str = ""
    buttons: Sequence[Button] = ()  # Adapters offer a long list as a menu.
    form: Form | None = None  # Opens in place of the rest, which is shown only if it cannot.
    links: Sequence[Links] = ()
    private: bool = True
    failed: bool = False
    replaces: bool = False  # Takes the place of the private reply whose button was pressed.
    share: Call | None = None  # Gives this reply again; only such a reply can be made public.
    # Slow work. Given this reply once it is sent, it may return a fuller one to take its place.
    sequel: Callable[[Reply], Reply | None] | None = None
    label: Label | None = None  # A change of tag for the adapter to carry out.
    hint: Hint | None = None  # A change of hint for the adapter to carry out.
