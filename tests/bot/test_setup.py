"""`init`, `doctor` and `erase`."""

import asyncio
import json
import re
import shutil

import pytest

from bot.config import load_settings
from bot.platforms.slack import Slack
from bot.platforms.slack.manifest import manifest
from db.state.store import State
from handlers.core.request import Role
from tests.simulators.process import configure
from tests.support import asker_of, run_cli

on_discord = pytest.mark.parametrize("platform", ["discord"])
on_slack = pytest.mark.parametrize("platform", ["slack"])


@pytest.fixture
def doctor(aimed, chat, folder):
    """Runs `doctor` on a sound set-up that the test may have spoiled, and gives its failures."""
    configure(folder, chat, channels={chat.channel: {"tagger": "cs124"}})

    async def doctor(*options, ok=False):
        result = await asyncio.to_thread(run_cli, folder, "doctor", *options, ok=ok)
        doctor.said = result.stdout
        return "\n".join(line for line in result.stdout.splitlines() if line.startswith("FAIL"))

    return doctor


def test_init_writes_the_config_and_prints_the_link_and_the_manifest(empty_folder):
    given = "--application 7 --server 1 --server 02 --workspace T1 --admin U9"
    result = run_cli(empty_folder, "init", *given.split())
    settings = load_settings(empty_folder)
    assert (settings.communities, settings.admins) == (["1", "02", "T1"], ["U9"])
    assert re.search(r"client_id=7&scope=bot\+applications.commands", result.stderr)
    assert "permissions=326417632320" in result.stderr
    assert json.loads(result.stdout) == manifest(Slack())


def test_init_never_overwrites_and_follows_the_configs_names(empty_folder):
    empty_folder.config.write_text(config := "slack: {workspaces: [T1], prefix: cb-}")
    result = run_cli(empty_folder, "init", "--server", "1")
    assert empty_folder.config.read_text() == config
    assert "left as it is" in result.stderr
    assert '"/cb-course"' in result.stdout


def test_init_lists_a_time_zone_that_it_may_not_write(empty_folder):
    run_cli(empty_folder, "init")
    said = run_cli(empty_folder, "init", "--timezone", "America/Vancouver").stderr
    assert "timezone: America/Vancouver" in said
    assert "Which time zone" not in said


def test_init_refuses_a_bad_id_without_repeating_it(empty_folder):
    result = run_cli(empty_folder, "init", "--server", "hush", ok=False)
    assert "servers" in result.stderr
    assert "hush" not in result.output
    assert not empty_folder.config.exists()


def test_init_asks_for_a_time_zone_unless_it_is_given_one(empty_folder):
    assert "America/Chicago" in run_cli(empty_folder, "init", "--timezone", "Mars", ok=False).stderr
    assert "Which time zone" not in run_cli(empty_folder, "init", "--timezone", "Asia/Dubai").stderr
    assert load_settings(empty_folder).timezone == "Asia/Dubai"
    assert "Which time zone" not in run_cli(empty_folder, "doctor", ok=False).stdout
    empty_folder.config.unlink()
    assert "Which time zone" in run_cli(empty_folder, "init").stderr
    assert "Which time zone" in run_cli(empty_folder, "doctor", ok=False).stdout


async def test_doctor_passes_a_sound_set_up(doctor):
    assert await doctor(ok=True) == ""


async def test_doctor_names_a_bad_token_without_printing_it(doctor, chat, monkeypatch):
    for name in chat.environment:
        monkeypatch.setenv(name, "hush")
    report = await doctor()
    assert all(f"refused {name}" in report for name in chat.environment)
    assert "hush" not in report


async def test_doctor_names_a_missing_permission(doctor, chat):
    chat.forbid_labels()
    assert re.search("lacks:? (Add Reactions|reactions:write)", await doctor())


async def test_doctor_says_when_a_platform_is_out_of_reach(doctor, chat):
    chat.down = True
    assert f"{chat.name} cannot be reached" in await doctor()


async def test_doctor_names_a_watched_channel_that_is_gone(doctor, chat):
    chat.delete_channel(chat.channel)
    assert chat.channel in await doctor()


@on_discord
async def test_doctor_names_a_missing_intent_and_a_missing_invitation(doctor, chat):
    chat.content_intent = False
    chat.remove_bot()
    report = await doctor()
    assert "Message Content" in report
    assert f"client_id={chat.backend.application_id}" in report


@on_slack
async def test_doctor_checks_the_channels_that_staff_chose_in_chat(doctor, chat, folder):
    channel = chat.new_channel()
    asker_of(folder)("tags watch cs124", role=Role.STAFF, community=chat.community, channel=channel)
    chat.channels[channel].has_bot = False
    assert "/invite" in await doctor()


@on_slack
async def test_doctor_names_each_local_fault(doctor, folder, monkeypatch):
    folder.answers.unlink()
    folder.state.write_text("not a database" * 100)
    full = shutil.disk_usage(folder.root)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    report = await doctor()
    assert all(fix in report for fix in ("coursebot build", "coursebot restore", "too full"))
    folder.config.write_text("admns: []")
    assert "did you mean admins" in await doctor()


def test_erase_takes_one_community_and_asks_first(folder):
    for community in ("T1", "T2"):
        asker_of(folder)("tags watch cs124", role=Role.STAFF, community=community)
    run_cli(folder, "erase", "T1", input="n\n", ok=False)
    assert State(folder.state).communities() == {"T1", "T2"}
    run_cli(folder, "erase", "T1", "--yes")
    assert State(folder.state).communities() == {"T2"}
    assert "Nothing is kept" in run_cli(folder, "erase", "T1", "--yes", ok=False).stderr


@on_discord
async def test_doctor_tells_a_hidden_channel_from_a_wrong_id(doctor, chat):
    chat.permit(chat.channel, view_channel=False)
    report = await doctor()
    assert "Grant it View Channel" in report and "Correct its id" not in report


@on_discord
async def test_doctor_names_a_server_that_requires_2fa(doctor, chat, folder):
    configure(folder, chat, channels={chat.forum: {"tagger": "cs124"}})
    chat.requires_2fa = True
    assert "two-factor" in await doctor()
    chat.owner_has_2fa = True
    await doctor(ok=True)


@on_discord
async def test_doctor_wants_the_intent_only_for_tagging(doctor, chat, folder):
    configure(folder, chat)
    chat.content_intent = False
    await doctor(ok=True)
    assert "Public Bot" in doctor.said


@pytest.mark.parametrize(
    ("platform", "place"), [("discord", "channel"), ("discord", "forum"), ("slack", "channel")]
)
async def test_doctor_live_does_each_step_and_leaves_nothing(doctor, chat, place):
    await doctor("--live", getattr(chat, place), ok=True)
    steps = ["post a card", "show a chart", "react", "reply in a thread", "clean up"]
    assert re.findall(r"ok +The bot can (?!tag)(.*)\.", doctor.said) == steps
    assert chat.everything_in(getattr(chat, place)) == []


async def test_doctor_live_names_the_step_that_fails_and_still_cleans_up(doctor, chat):
    chat.forbid_labels()
    assert "could not react" in await doctor("--live", chat.channel)
    assert chat.everything_in(chat.channel) == []
    assert "not a channel's id" in await doctor("--live", "#help")
