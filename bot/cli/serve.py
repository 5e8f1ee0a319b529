"""`init`, `doctor`, `run` and `erase`: putting the bot on Discord and Slack, and taking it off."""

import asyncio
import json
import re
import sys
from collections.abc import Callable
from importlib.resources import files

import click

from bot.cli.doctor import NO_TIME_ZONE, examine
from bot.cli.output import say
from bot.config import load_settings
from bot.platforms import discord, slack
from bot.platforms.platform import Shards, token
from bot.platforms.slack.manifest import manifest
from bot.runtime import server
from bot.runtime.logs import redacted, start_logging
from bot.runtime.service import Service
from db.errors import UserError
from db.folder import Folder, replacing
from db.output import printable
from db.settings import known_zone

# For each list in the config: its ids' shape, and what to ask when none was given.
_LISTS = {
    "servers": (discord.ID, "Discord server ids, from Copy Server ID"),
    "workspaces": (slack.WORKSPACE_ID, "Slack workspace id, the T… in its web address"),
    "admins": (f"{discord.ID}|{slack.USER_ID}", "User ids of those who may /reload"),
}


def _zone(name: str) -> str:
    try:
        return known_zone(name.strip())
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.option("--application", metavar="ID", help="The Discord application, for its invite link.")
@click.option("--server", "servers", metavar="ID", multiple=True, help="A Discord server to serve.")
@click.option("--workspace", "workspaces", metavar="ID", multiple=True, help="A Slack workspace.")
@click.option("--admin", "admins", metavar="ID", multiple=True, help="A user who may /reload.")
@click.option(
    "--timezone", metavar="ZONE", type=_zone, help="The campus's, such as America/Chicago."
)
@click.pass_obj
def init(
    folder: Folder, application: str | None, timezone: str | None, **listed: tuple[str, ...]
) -> None:
    """Write the config, and print the Discord invite link and the Slack manifest.

    A config that exists is never changed. The manifest goes to standard output.
    """
    from bot.platforms.discord.permissions import application_of, invite_link

    if folder.config.exists():
        say(f"{folder.config} exists, and is left as it is.")
        if wanted := _as_settings(listed, timezone):
            say(f"Add these to it yourself:\n{wanted}")
    else:
        _write_config(folder, listed, timezone)
    settings = load_settings(folder)
    if not (settings.timezone or timezone):
        say(NO_TIME_ZONE)
    application = application or application_of(token("DISCORD_TOKEN"))
    servers = settings.discord.servers or listed["servers"]
    workspaces = settings.slack.workspaces or listed["workspaces"]
    if servers and not application and sys.stdin.isatty():
        application = _ask("Discord application id, for the invite link")
    _checked("application", discord.ID, [application] if application else [])
    if application or servers or not workspaces:
        say(
            "\nDiscord: make an application at https://discord.com/developers/applications. On its "
            "Bot page, turn on Message Content Intent and copy the token into DISCORD_TOKEN. "
            f"Then invite it:\n{invite_link(application or 'YOUR_APPLICATION_ID')}"
        )
    if workspaces or not servers:
        say(
            "\nSlack: at https://api.slack.com/apps, create an app from the manifest below and "
            "install it. Copy its bot token into SLACK_BOT_TOKEN, and an app-level token with "
            "connections:write into SLACK_APP_TOKEN."
        )
        click.echo(json.dumps(manifest(settings.slack), indent=2))
    first = "" if folder.answers.exists() else "`coursebot add` your data and `build`; then "
    say(f"\nNext: {first}`coursebot doctor` and `run`.")


def _as_settings(listed: dict[str, tuple[str, ...]], zone: str | None) -> str:
    places = {"servers": "discord:\n  ", "workspaces": "slack:\n  ", "admins": ""}
    lines = [
        f"{places[key]}{key}: {json.dumps(_checked(key, shape, list(listed[key])))}"
        for key, (shape, _) in _LISTS.items()
        if listed[key]
    ]
    return "\n".join([*lines, f"timezone: {zone}"] if zone else lines)


def _write_config(folder: Folder, listed: dict[str, tuple[str, ...]], zone: str | None) -> None:
    text = (files("bot") / "config.example.yaml").read_text(encoding="utf-8")
    asking = sys.stdin.isatty() and not any(listed.values())
    for key, (shape, question) in _LISTS.items():
        ids = _ask(question).replace(",", " ").split() if asking else list(listed[key])
        text = text.replace(f"{key}: []", f"{key}: {json.dumps(_checked(key, shape, ids))}", 1)
    if not zone and sys.stdin.isatty():
        zone = _ask("The campus's time zone, such as America/Chicago", _zone)
    text = text.replace('timezone: ""', f"timezone: {json.dumps(zone or '')}", 1)
    with replacing(folder.config) as draft:
        draft.write_text(text, encoding="utf-8")
    say(f"Wrote {folder.config}.")


def _ask(question: str, check: Callable[[str], str] = str.strip) -> str:
    prompt = f"{question} (Enter to skip)"
    return click.prompt(prompt, "", value_proc=check, show_default=False, err=True)


def _checked(name: str, shape: str, ids: list[str]) -> list[str]:
    # The value is not repeated: someone will paste a token here.
    if not all(re.fullmatch(shape, given) for given in ids):
        raise UserError(
            f"An id given for {name} is not one. Discord's ids are all digits. On Slack a "
            "workspace looks like T012AB3CD, and a member like U012AB3CD."
        )
    return ids


@click.command()
@click.option(
    "--live",
    metavar="CHANNEL",
    help="In the channel with this id, also post a card, react and reply, and then clean up.",
)
@click.pass_obj
def doctor(folder: Folder, live: str | None) -> None:
    """Check the config, data, disk, tokens and permissions, and say how to fix what is wrong."""

    async def count_failures() -> int:
        failures = 0
        async for verdict, text in examine(folder, live):
            click.echo(f"{verdict:5} {printable(redacted(text))}")
            failures += verdict == "FAIL"
        return failures

    if failures := asyncio.run(count_failures()):
        raise UserError(f"{failures} of the checks failed.")


def _shards(_: click.Context, __: click.Parameter, text: str | None) -> Shards | None:
    if text is None:
        return None
    if re.fullmatch(r"[0-9]+(,[0-9]+)*/[0-9]+", text):
        *ids, count = map(int, re.split("[,/]", text))
        if max(ids) < count:
            return sorted(set(ids)), count
    raise click.BadParameter("expected shard numbers and their total, such as 0,1/4")


@click.command()
@click.option("--shards", callback=_shards, help="Take only some Discord shards, such as 0,1/4.")
@click.pass_obj
def run(folder: Folder, shards: Shards | None) -> None:
    """Serve Discord, Slack or both: each one whose tokens are in the environment."""
    start_logging()
    server.run(folder, shards)


@click.command()
@click.argument("community")
@click.confirmation_option(prompt="Erase its ratings, taggers and tags for good?")
@click.pass_obj
def erase(folder: Folder, community: str) -> None:
    """Erase all that is kept for one Discord server or Slack workspace, given by its id."""
    service = Service(folder)
    if community not in service.campus.state.communities():
        raise UserError(f"Nothing is kept for {community}.")
    asyncio.run(service.leave(community))
    service.jobs.wait()
    say(f"Erased all that was kept for {community}.")
