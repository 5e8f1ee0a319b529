"""The real command line, aimed at the simulators and barred from every other host.

python -m tests.simulators.launch --data DIR run
"""

import os
import socket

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


def _loopback_only(allowed, host_of):
    def guarded(*arguments, **more):
        if (host := host_of(*arguments)) != "127.0.0.1":
            raise RuntimeError(f"{host} is not on loopback")
        return allowed(*arguments, **more)

    return guarded


def _host_of_socket(own, address):
    """A Unix socket, such as that of multiprocessing's fork server, is on this machine too."""
    return "127.0.0.1" if own.family == socket.AF_UNIX else address[0]


def confine():
    aim()
    socket.socket.connect = _loopback_only(socket.socket.connect, _host_of_socket)
    socket.getaddrinfo = _loopback_only(socket.getaddrinfo, lambda host, *_: host)


if __name__ == "__main__":
    from bot.cli.main import main

    confine()
    main()
