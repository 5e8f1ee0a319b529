from pathlib import Path

import pytest
import yaml

import bot
from bot.config import Config, load_settings
from tests.support import asker_of, run_cli

EXAMPLE = (Path(bot.__file__).parent / "config.example.yaml").read_text(encoding="utf-8")


def configured(folder, text):
    folder.root.mkdir(exist_ok=True)
    folder.config.write_text(text, encoding="utf-8")
    return folder


def test_the_example_shows_every_setting_at_its_default(empty):
    assert load_settings(configured(empty, EXAMPLE)) == Config()
    assert set(yaml.safe_load(EXAMPLE)) == set(Config.model_fields)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("admin: [1]", "admin: there is no such setting here (did you mean admins)"),
        ("admins: 1", "admins: expected a list"),
        ("discord: {servers: [My Server]}", "discord.servers.0: a server id is all digits"),
        ("slack: {workspaces: [mine]}", "slack.workspaces.0: a workspace id looks like"),
        ("discord: {server: [1]}", "(did you mean servers)"),
        ("channels: {1: {platform: fax}}", "channels: a platform is one of discord, slack"),
        ("channels: {1: {style: loud}}", "channels.1.style: expected 'reaction' or 'reply'"),
        ("rating_scale: [5, 5]", "rating_scale: expected the worst and the best"),
        ("timezone: Chicago", "timezone: expected a time zone's name, such as America/Chicago"),
        ("timezone: ../etc", "timezone: expected a time zone's name"),
        ("breaks: [March 15]", "breaks.0: expected a day, or the first and last"),
        ("breaks: [2027-03-19 to 2027-03-15]", "breaks.0: expected a day, or the first and last"),
        ("discord: {token: SECRET}", "set it in the environment"),
        ("admins: [1]\nadmins: [2]", "line 2: admins is given twice"),
        ("admins: [1\nnotice: x", "config.yaml line 2"),
    ],
)
def test_a_bad_config_names_the_key_and_the_fix(empty, text, message):
    said = run_cli(configured(empty, text), "build", ok=False).stderr
    assert message in said
    assert "SECRET" not in said


def test_words_that_yaml_would_convert_stay_as_typed(empty):
    settings = load_settings(configured(empty, "admins: [0123]\ntaggers: {t: {manual: [no]}}"))
    assert (settings.admins, settings.taggers["t"].manual) == (["0123"], ["no"])


def test_a_wiped_disk_serves_look_ups_but_takes_nothing_that_it_would_lose(folder, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    ask = asker_of(folder)
    assert "Rate" not in [button.label for button in ask("/course CS124").buttons]
    for line in ("/rate CS124 5", "/tags add urgent"):
        assert "wipes its disk" in ask(line, role=2).text
    assert not ask("/tags test when is the final exam", role=2).failed
