"""simcord's model of Discord behind a real gateway and REST API on loopback.

simcord on its own replaces discord.py's transport, so it cannot reach the retries, the resuming or
a separate process. Here discord.py runs whole, and simcord's backend keeps the state and rules.
"""

import asyncio
import io
import itertools
import json
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from types import SimpleNamespace

import discord
from aiohttp import web
from simcord import intents
from simcord.backend import Backend, errors, serializers
from simcord.backend.cdn import CDN_BASE
from simcord.http import router, routes  # noqa: F401  Importing the routes registers them.

from tests.simulators import specs
from tests.simulators.chat import Platform

TOKEN = "discord.simulated.token"
API = "/api/v10"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
ARCHIVED, THREAD_EXISTS = 50083, 160004
_CONTENT = discord.Intents(message_content=True).value


class DiscordServer(Platform):
    def __init__(self):
        super().__init__()
        self.backend = Backend()
        self.backend.clock._epoch = datetime.now(UTC)  # It then stands still: no test is timed.
        self.backend.snowflake = _snowflakes()
        self.backend.subscribers.append(self.emit)
        self.content_intent = True  # The switch in the Developer Portal.
        self.requires_2fa = self.owner_has_2fa = False
        self.sign_ins_left = 1000
        self.unavailable = set()
        self.renames = Counter()  # Of each thread, in the ten minutes that allow two.
        self.rename_wait = 600
        self.intents = self.shard = None
        self.sessions = self.resumes = 0
        self._events = []
        self._news = asyncio.Event()

    def routes(self):
        return [
            web.get("/gateway", self._gateway),
            web.get("/cdn/{path:.*}", self._cdn),
            web.route("*", API + "/{path:.*}", self._rest),
        ]

    def error(self, status, seconds=0.05):
        body = {"message": "Simulated", "code": 0, "retry_after": seconds, "global": False}
        return _json(body, status, {"Via": "1.1 google"})

    def emit(self, event, payload):
        gate = intents.required_intent(event, payload)
        if self.is_silent or self.intents is None or (gate and not getattr(self.intents, gate)):
            return
        if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE") and not self.intents.message_content:
            is_mention = f"<@{self.backend.bot_user.id}>" in payload["content"]
            payload = payload if is_mention else {**payload, "content": ""}
        if event == "MESSAGE_UPDATE":  # simcord leaves out the member, which Discord sends.
            guild = self.backend.guilds[int(payload["guild_id"])]
            member = guild.members[int(payload["author"]["id"])]
            payload = {**payload, "member": serializers.member_payload(self.backend, guild, member)}
        frame = {"op": DISPATCH, "t": event, "s": len(self._events) + 1, "d": payload}
        self._events.append(json.dumps(frame).replace(CDN_BASE, f"{self.url}/cdn"))
        self._news.set()

    def observe(self, method, path, body, result):
        """Called after each REST call that succeeded."""

    async def _gateway(self, request):
        socket, feed = web.WebSocketResponse(), None
        await socket.prepare(request)
        self._sockets[socket] = request.transport
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                op, data = frame.json()["op"], frame.json()["d"]
                if op == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif op == RESUME:
                    self.resumes += 1
                    self.emit("RESUMED", {})
                    feed = asyncio.create_task(self._feed(socket, data["seq"]))
                elif op == IDENTIFY and data["intents"] & _CONTENT and not self.content_intent:
                    await socket.close(code=4014)
                elif op == IDENTIFY:
                    self._identify(data)
                    feed = asyncio.create_task(self._feed(socket, 0))
        finally:
            self._sockets.pop(socket, None)
            if feed:
                feed.cancel()
        return socket

    def _identify(self, data):
        backend = self.backend
        self.sessions, self.shard = self.sessions + 1, data["shard"]
        self.intents, self._events = discord.Intents._from_value(data["intents"]), []
        ready = {
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in backend.guilds],
            "session_id": f"session-{self.sessions}",
            "resume_gateway_url": f"{self.url}/gateway",
            "shard": self.shard,
            "application": {"id": str(backend.application_id), "flags": 0},
        }
        self.emit("READY", ready)
        for guild in backend.guilds.values():
            if guild.id not in self.unavailable:
                payload = dict(serializers.guild_create_payload(backend, guild))
                intents.prune_guild_create(payload, self.intents, backend.bot_user.id)
                self.emit("GUILD_CREATE", payload)

    async def _feed(self, socket, sent):
        while not socket.closed:
            if sent < len(self._events):
                await socket.send_str(self._events[sent])
                sent += 1
            else:
                self._news.clear()
                await self._news.wait()

    async def _cdn(self, request):
        return web.Response(body=self.backend.cdn.get(f"{CDN_BASE}/{request.match_info['path']}"))

    async def _rest(self, request):
        path = request.path.removeprefix(API)
        has_own_token = path.startswith(("/interactions", "/webhooks"))
        if not has_own_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        body, files = await _content(request)
        if self.checks_bodies:
            faults = specs.discord_faults(request.method, path, body)
            self.violations += [f"{request.method} {path}: {fault}" for fault in faults]
        if request.method == "PATCH" and (place := re.fullmatch(r"/channels/(\d+)", path)):
            self.renames[place[1]] += "name" in body
            if "name" in body and self.renames[place[1]] > 2:
                return self.error(429, self.rename_wait)
        try:
            _check_what_simcord_does_not(path, body or {})
            self._check_archived(request.method, path, body or {})
            result = self._call(request.method, path, body, dict(request.query), files)
        except errors.BackendError as error:
            if error.status != 404 and error.code != THREAD_EXISTS:
                is_refusal = error.status == 403 or error.code == ARCHIVED
                record = self.refusals if is_refusal else self.violations
                record.append(f"{request.method} {path}: {error}")
            return _json(error.to_json(), error.status)
        self.observe(request.method, path, body, result)
        if request.method != "GET" and path.startswith("/channels"):
            self.on_write()
        return web.Response(status=204) if result is None else _json(result)

    def _call(self, method, path, body, query, files):
        backend = self.backend
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": self.sign_ins_left, "reset_after": 3_600_000}
            limit["max_concurrency"] = 1
            return {"url": f"{self.url}/gateway", "shards": 1, "session_start_limit": limit}
        place = re.fullmatch(r"/channels/(\d+)", path)
        if place and method != "GET" and backend.get_channel(int(place[1])).is_thread:
            return self._manage_thread(method, backend.get_channel(int(place[1])), body)
        opened = re.fullmatch(r"/channels/\d+/messages/(\d+)/threads", path)
        if opened and int(opened[1]) in backend.channels:  # simcord would make it anew.
            raise errors.BackendError(400, THREAD_EXISTS, "A thread has already been created")
        result = router.dispatch(backend, method, path, json=body, params=query, files=files)
        if path == "/oauth2/applications/@me":
            flags = discord.ApplicationFlags(gateway_message_content_limited=self.content_intent)
            return result | {"flags": flags.value}
        if opened:
            starter = backend.create_message(
                int(opened[1]), backend.bot_user.id, "-", broadcast=False
            )
            starter.type, starter.content = discord.MessageType.thread_starter_message.value, ""
        if path == "/users/@me":
            return result | {"mfa_enabled": self.owner_has_2fa}
        if re.fullmatch(r"/guilds/\d+", path):
            return result | {"mfa_level": int(self.requires_2fa)}
        if re.fullmatch(r"/guilds/\d+/channels", path) and method == "GET":
            return [channel for channel in result if self._may_view(int(channel["id"]))]
        if place and not self._may_view(int(place[1])):
            raise errors.BackendError(403, 50001, "Missing Access")
        if method == "GET" and "/messages" in path:
            return [*map(self._fetched, result)] if path.endswith("s") else self._fetched(result)
        if path == "/users/@me/guilds":  # The worst case: an outage hides a server here too.
            return [guild for guild in result if int(guild["id"]) not in self.unavailable]
        return result

    def _check_archived(self, method, path, body):
        """An archived thread can be read and deleted from, and a new message reopens it."""
        place = re.fullmatch(r"/channels/(\d+)(/.*)?", path)
        thread = place and self.backend.channels.get(int(place[1]))
        if method == "GET" or not (thread and thread.is_thread and thread.thread_metadata.archived):
            return
        if (method, place[2]) == ("POST", "/messages") or body.get("archived") is False:
            if thread.thread_metadata.locked:
                bot = self.backend.bot_user.id
                self.backend.require_permissions(thread.guild_id, bot, thread.id, "manage_threads")
            thread.thread_metadata.archived = False
        elif method != "DELETE" or "/reactions/" in path:
            raise errors.BackendError(400, ARCHIVED, "Thread is archived")

    def _manage_thread(self, method, thread, body):
        """simcord asks for Manage Channels. Its maker may rename a thread, and anyone reopen it."""
        backend, bot = self.backend, self.backend.bot_user.id
        is_free = thread.owner_id == bot or body == {"archived": False}
        if method == "DELETE" or "applied_tags" in body or not is_free:
            backend.require_permissions(thread.guild_id, bot, thread.id, "manage_threads")
            if self.requires_2fa and not self.owner_has_2fa:
                raise errors.BackendError(403, 60003, "Two factor is required for this operation")
        payload = serializers.thread_payload(backend, thread)
        if method == "DELETE":
            backend.delete_channel(thread.id)
            return payload
        if body.get("archived"):
            thread.thread_metadata.archived = True
        changes = {"name": body.get("name", thread.name)}
        if "applied_tags" in body:
            changes["applied_tags"] = list(map(int, body["applied_tags"]))
        backend.edit_channel(thread.id, changes)
        return serializers.channel_payload(backend, thread)

    def _may_view(self, channel):
        guild, bot = self.backend.get_channel(channel).guild_id, self.backend.bot_user.id
        with suppress(errors.BackendError):
            self.backend.require_permissions(guild, bot, channel, "view_channel")
            return True
        return False

    def _fetched(self, message):
        """It comes without its author's roles."""
        is_readable = self.content_intent or message["author"].get("bot")
        fetched = {key: value for key, value in message.items() if key != "member"}
        return fetched if is_readable else fetched | {"content": ""}


def _snowflakes():
    """Ids tell the real time, though the backend's clock stands still."""
    numbers = itertools.count()
    return lambda: discord.utils.time_snowflake(datetime.now(UTC)) + 2**22 + next(numbers)


def _json(body, status=200, headers=None):
    # discord.py reads JSON only if the content type has no charset.
    data = json.dumps(body).encode()
    return web.Response(body=data, status=status, headers=headers, content_type="application/json")


async def _content(request):
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), []
    form = await request.post()
    body = json.loads(form["payload_json"])
    files = []
    for index, declared in enumerate(body.get("data", body)["attachments"]):
        with form[f"files[{index}]"].file as upload:
            content = io.BytesIO(upload.read())
        described = declared.get("description")
        files.append(
            SimpleNamespace(fp=content, filename=declared["filename"], description=described)
        )
    return body, files


def _check_what_simcord_does_not(path, body):
    def require(holds, rule):
        if not holds:
            raise errors.invalid_form_body(rule)

    if path.endswith("/commands"):
        for command in body:
            _check_command(command, require)
        return
    data = body.get("data") or body
    require(len(data.get("applied_tags", [])) <= 5, "5 tags a post")
    require(len(tags := data.get("available_tags", [])) <= 20, "20 tags a forum")
    require(all(len(tag["name"]) <= 20 for tag in tags), "20 characters a tag")
    require(len(choices := data.get("choices", [])) <= 25, "25 choices")
    require(all(0 < len(c[k]) <= 100 for c in choices for k in ("name", "value")), "a choice")
    require(all(len(a.get("description", "")) <= 1024 for a in data.get("attachments", [])), "alt")
    if data.get("content") or data.get("embeds"):
        require(data.get("allowed_mentions", {}).get("parse") == [], "the bot may ping nobody")


def _check_command(command, require):
    require(0 < len(command["name"]) <= 32, "a name's length")
    if command.get("type") == 3 and "required" not in command:  # A message menu.
        return
    options = command.get("options", [])
    required = [option.get("required", False) for option in options]
    require(command["name"] == command["name"].lower().replace(" ", ""), "a name's spelling")
    require(0 < len(command["description"]) <= 100, "a description's length")
    require(len(options) <= 25 and len(command.get("choices", [])) <= 25, "25 options or choices")
    require(required == sorted(required, reverse=True), "required options come first")
    require(not (command.get("choices") and command.get("autocomplete")), "choices or autocomplete")
    for option in options:
        _check_command(option, require)
