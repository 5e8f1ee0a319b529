import subprocess
import sys

from bot.runtime.logs import redacted

SCRIPT = """
import logging, os
from bot.runtime.logs import start_logging
start_logging()
for _ in range(3):
    logging.warning("The same again")
try:
    raise ValueError(os.environ["DISCORD_TOKEN"])
except ValueError:
    logging.exception("It broke")
"""


def test_a_traceback_hides_the_token_and_a_warning_is_not_repeated(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "very.secret\n")
    log = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True).stderr
    assert "ValueError: [secret]" in log
    assert "very.secret" not in log
    assert log.count("The same again") == 1


def test_addresses_that_work_as_passwords_are_hidden():
    for text in (
        "https://hooks.slack.com/commands/T1/2/hush",
        "POST https://discord.com/api/v10/interactions/12/hush/callback",
        "wss://wss.slack.com/link/?ticket=hush&app_id=1",
        "Bearer xoxb-12-hush",
    ):
        assert "hush" not in redacted(text)
