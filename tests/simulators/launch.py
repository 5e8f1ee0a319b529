"""The real command line, aimed at the simulators and barred from every other host.

python -m tests.simulators.launch --data DIR run
"""

import os
import sys

import discord.gateway
import discord.http
import yarl
from slack_sdk.web.async_client import AsyncWebClient

NOWHERE = "http://127.0.0.1:9"


def aim(assign=setattr):
    """Point both libraries at the addresses in the environment."""
    at_discord = os.environ.get("SIMULATED_DISCORD", NOWHERE)
    assign(discord.http.Route, "BASE", f"{at_discord}/api/v10")
    assign(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"{at_discord}/gateway"))
    assign(AsyncWebClient, "BASE_URL", os.environ.get("SIMULATED_SLACK", NOWHERE) + "/api/")


def _loopback_only(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        host = arguments[1][0] if event == "socket.connect" else arguments[0]
        if host != "127.0.0.1":
            raise RuntimeError(f"{host} is not on loopback")


if __name__ == "__main__":
    from bot.cli.main import main

    aim()
    sys.addaudithook(_loopback_only)
    main()
