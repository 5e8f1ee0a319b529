"""How a file sent to /reload would be read, with the buttons that accept or correct that."""

from db.ingest.review import TABLE_HEADER, Doubt, short_title, shorten
from handlers.core.held_uploads import WAIT_MINUTES, HeldUpload
from handlers.core.reply import Button, Field, Reply, Table
from handlers.core.request import call
from handlers.views.phrases import joined

_CELL_WIDTH = 20
_LONGEST_QUESTION = 500
# A Discord message has five rows: here four menus of 25, and one row of buttons.
_MOST_MENUS, _MENU_SIZE = 4, 25
_MOST_CHOICES = _MOST_MENUS * _MENU_SIZE - 1


def proposal_reply(held: HeldUpload, reload: str, warning: str = "") -> Reply:
    """`reload` is that command as it is typed here."""
    proposal = held.proposal
    numbered = list(enumerate(proposal.doubts, 1))
    # Any further questions get their menus as these are answered.
    with_menus = [(number, doubt) for number, doubt in numbered if doubt.choices][:_MOST_MENUS]
    buttons = [
        _button(held, f"{number}: {doubt.label(choice)}", "answer", number - 1, index)._replace(
            menu=f"Answer question {number}"
        )
        for number, doubt in with_menus
        for index, choice in enumerate(doubt.choices[:_MENU_SIZE])
    ]
    advice = "Check the columns against their samples."
    if all(doubt.choices for doubt in proposal.doubts):
        buttons.append(_button(held, "Accept", "accept"))
        if proposal.doubts:
            advice += " Accept takes the likeliest answer to each question."
    buttons.append(_button(held, "Correct", "fields"))
    if not proposal.is_all:
        buttons.append(_button(held, "Skip this table", "skip"))
    rows = proposal.rows(_CELL_WIDTH)
    return Reply(
        proposal.heading,
        joined([warning, advice, proposal.left_out_line], "\n"),
        [Field(f"Question {number}", _question(doubt, reload)) for number, doubt in numbered],
        Table(TABLE_HEADER, rows) if rows else None,
        footer=_footer(held),
        buttons=[*buttons, _button(held, "Cancel", "cancel")],
        replaces=True,
    )


def fields_reply(held: HeldUpload, reload: str) -> Reply:
    proposal, buttons = held.proposal, []
    for index, name in enumerate(proposal.fields):
        now = ", ".join(f"“{title}”" for title in proposal.columns_of(name))
        buttons.append(_button(held, f"{name}: {now}" if now else name, "columns", index))
    return _menu(held, "Which field is wrong, or missing?", buttons, [], reload)


def columns_reply(held: HeldUpload, field: int, reload: str) -> Reply:
    name = held.proposal.fields[field]
    buttons = [
        _button(held, f"“{short_title(title)}”", "correct", field, index)
        for index, title in enumerate(held.proposal.choices_for(name))
    ]
    none = _button(held, "None", "correct", field)
    return _menu(held, f"Which column is {name}?", buttons, [none], reload)


def _menu(
    held: HeldUpload, question: str, choices: list[Button], others: list[Button], reload: str
) -> Reply:
    has_more = len(choices) > _MOST_CHOICES
    return Reply(
        question,
        f"For one that is not listed, type: {reload} column:HEADER=field" if has_more else "",
        footer=_footer(held),
        buttons=[
            *(choice._replace(menu=shorten(question, 100)) for choice in choices[:_MOST_CHOICES]),
            *others,
            _button(held, "Back", "show"),
            _button(held, "Cancel", "cancel"),
        ],
        replaces=True,
    )


def _question(doubt: Doubt, reload: str) -> str:
    short = doubt._replace(text=shorten(doubt.text, _LONGEST_QUESTION)).wording
    if doubt.choices:
        likeliest = doubt.label(doubt.likeliest)
        return f"{short}\nLikeliest: {likeliest}. Or give {reload} the {doubt.option} option."
    return (
        f"{short}\nAnswer with the {doubt.option} option and no file, as in: "
        f"{reload} {doubt.option}:{doubt.example}"
    )


def _footer(held: HeldUpload) -> str:
    return (
        f"Nothing is added yet. {held.name} waits {WAIT_MINUTES} minutes for you, then is deleted."
    )


def _button(
    held: HeldUpload, label: str, action: str, item: int | None = None, choice: int | None = None
) -> Button:
    """It holds only places in the proposal's lists, which fit any platform's limits."""
    return Button(
        label, call("reload-confirm", upload=held.token, action=action, item=item, choice=choice)
    )
