"""Slack's Socket Mode and Web API on loopback, with its scopes, memberships and limits."""

import asyncio
import itertools
import json
import time
from collections import Counter
from dataclasses import dataclass, field

from aiohttp import web

from bot.platforms.slack import Slack
from bot.platforms.slack.manifest import manifest
from tests.simulators import block_kit
from tests.simulators.chat import Document, Picture, Platform, Turn

BOT_TOKEN = "xoxb-simulated-bot"
APP_TOKEN = "xapp-simulated-app"
TEAM, ORGANIZATION, BOT = "T0CAMPUS", "E0CAMPUS", "U0BOT"

_SCOPE_OF = {
    "auth.test": None,
    "chat.delete": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "conversations.replies": "channels:history",
    "files.delete": "files:write",
    "conversations.history": "channels:history",
    "conversations.info": "channels:read",
    "conversations.members": "channels:read",
    "conversations.open": "im:write",
    "files.completeUploadExternal": "files:write",
    "files.getUploadURLExternal": "files:write",
    "reactions.add": "reactions:write",
    "reactions.remove": "reactions:write",
    "users.info": "users:read",
    "views.open": None,
}


class Refused(Exception):
    """Slack's `ok: false`."""


@dataclass
class Channel:
    creator: str
    has_bot: bool = True
    has_creator: bool = True
    messages: dict = field(default_factory=dict)
    pictures: list = field(default_factory=list)
    documents: list = field(default_factory=list)


@dataclass
class Hook:
    """A response_url, and the trigger that came with it."""

    turn: Turn
    user: str
    channel: str
    source: object = None
    thread: str = ""  # That a pressed button's message is in.
    posts: int = 0
    expired: bool = False
    trigger_is_used: bool = False
    file: tuple | None = None  # The name and content that the person gives a form that asks.


class SlackServer(Platform):
    def __init__(self):
        super().__init__()
        self.manifest = manifest(Slack())
        self.scopes = set(self.manifest["oauth_config"]["scopes"]["bot"])
        self.users, self.channels, self.hooks, self.files = {}, {}, {}, {}
        self.calls = Counter()
        self.installed = True
        self.sessions = self.handshakes_to_fail = 0
        self.triggers_expire = False  # Their 3 seconds are over. No test is timed by the clock.
        self.organization = None  # On Enterprise Grid.
        self.files_are_at = ""  # Where a download is redirected to.
        self.hides_before = ""  # On a free plan, the time of the oldest message in sight.
        self._last_ts = 0
        self._numbers = itertools.count(1)
        self._tickets = set()
        self._unacknowledged, self._shared = {}, {}
        self._outbox = asyncio.Queue()

    def routes(self):
        return [
            web.get("/socket/{ticket}", self._socket),
            web.route("*", "/api/{method}", self._api),
            web.post("/hooks/{id}", self._hook),
            web.route("*", "/files/{id}", self._file),
            web.get("/grid/{id}", self._file),
            web.get("/edge/{id}", self._edge),
            web.get("/sign-in", self._sign_in),
        ]

    def error(self, status):
        body = {"ok": False, "error": "ratelimited" if status == 429 else "internal_error"}
        return web.json_response(body, status=status, headers={"Retry-After": "0"})

    def new_id(self, prefix):
        return f"{prefix}{next(self._numbers):08}"

    def new_ts(self):
        self._last_ts = max(time.time_ns() // 1000, self._last_ts + 1)
        return f"{self._last_ts // 10**6}.{self._last_ts % 10**6:06}"

    def deliver(self, kind, payload, turn=None, attempt=0):
        envelope = {"envelope_id": self.new_id("E"), "type": kind, "payload": payload}
        envelope["retry_attempt"] = attempt
        self._last_delivery = kind, payload
        self._unacknowledged[envelope["envelope_id"]] = envelope, turn
        self._outbox.put_nowait(envelope)

    def redeliver(self):
        self.deliver(*self._last_delivery, attempt=1)

    def refresh_sockets(self):
        """As Slack does every few hours."""
        self._outbox.put_nowait({"type": "disconnect", "reason": "refresh_requested"})

    @property
    def all_acknowledged(self):
        return not self._unacknowledged

    def shown(self, hook, message):
        """Called with each message that a person's action brought."""

    def opened(self, hook, view):
        """Called with each form that a person's action opened."""

    async def _socket(self, request):
        if request.match_info["ticket"] not in self._tickets:
            raise web.HTTPUnauthorized
        self._tickets.remove(request.match_info["ticket"])
        if self.handshakes_to_fail:
            self.handshakes_to_fail -= 1
            raise web.HTTPBadGateway
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._sockets[socket] = request.transport
        self.sessions += 1
        await socket.send_json({"type": "hello"})
        self._outbox = outbox = asyncio.Queue()
        for envelope, _ in self._unacknowledged.values():
            outbox.put_nowait(envelope)
        feed = asyncio.create_task(_feed(socket, outbox))
        try:
            async for frame in socket:
                _, turn = self._unacknowledged.pop(frame.json()["envelope_id"], (None, None))
                if turn:
                    turn.acknowledge()
        finally:
            self._sockets.pop(socket, None)
            feed.cancel()
        return socket

    async def _hook(self, request):
        hook, message = self.hooks[request.match_info["id"]], await request.json()
        hook.posts += 1
        if hook.expired:
            return web.Response(status=404, text="expired_url")
        if hook.posts > 5:
            self.violations.append("a sixth post to a response_url")
            return web.Response(status=404, text="used_url")
        if not self._is_valid(message):
            return web.Response(status=400, text="invalid_blocks")
        # Slack documents thread_ts here only for a message that everyone sees.
        is_public = message.get("response_type") == "in_channel"
        self.shown(hook, message if is_public else message | {"thread_ts": ""})
        return web.Response(text="ok")

    async def _file(self, request):
        file = self.files[request.match_info["id"]]
        if request.method == "POST":
            file["content"] = await request.read()
            return web.Response(text="OK")
        signed_in = request.headers.get("Authorization") == f"Bearer {BOT_TOKEN}"
        if not signed_in or "files:read" not in self.scopes:
            raise web.HTTPFound("/sign-in")
        if self.files_are_at and request.path.startswith("/files"):
            raise web.HTTPFound(f"{self.files_are_at}/{request.match_info['id']}")
        self.calls["download"] += 1
        return web.Response(body=file["content"])

    async def _edge(self, request):
        """Slack's other hosts take a signed address, and must not be sent the token."""
        if "Authorization" in request.headers:
            self.violations.append("the token left Slack's own host")
        self.calls["download"] += 1
        return web.Response(body=self.files[request.match_info["id"]]["content"])

    async def _sign_in(self, _):
        return web.Response(text="<html>Sign in to Slack</html>", content_type="text/html")

    async def _api(self, request):
        method, is_json = request.match_info["method"], request.content_type == "application/json"
        given = {**request.query, **(await request.json() if is_json else await request.post())}
        self.calls[method] += 1
        try:
            self._authorize(method, request.headers.get("Authorization", ""))
            answer = {"ok": True} | (getattr(self, "_" + method.replace(".", "_"))(given) or {})
        except Refused as refusal:
            self.refusals.append(f"{method}: {refusal}")
            answer = {"ok": False, "error": str(refusal)}
        return web.json_response(answer, headers={"x-oauth-scopes": ",".join(self.scopes)})

    def _authorize(self, method, header):
        is_for_app = method == "apps.connections.open"
        if header != f"Bearer {APP_TOKEN if is_for_app else BOT_TOKEN}":
            raise Refused("invalid_auth")
        if not is_for_app and not self.installed:
            raise Refused("account_inactive")
        if not is_for_app and _SCOPE_OF[method] and _SCOPE_OF[method] not in self.scopes:
            raise Refused("missing_scope")

    def _is_valid(self, message):
        faults = block_kit.message_faults(message) if self.checks_bodies else []
        self.violations += faults
        return not faults

    def _channel(self, name, as_member=True):
        if name not in self.channels:
            raise Refused("channel_not_found")
        if as_member and not self.channels[name].has_bot:
            raise Refused("not_in_channel")
        return self.channels[name]

    def _message(self, channel, ts):
        if ts not in self._channel(channel).messages:
            raise Refused("message_not_found")
        return self.channels[channel].messages[ts]

    def _apps_connections_open(self, _):
        self._tickets.add(ticket := self.new_id("K"))
        return {"url": f"{self.url}/socket/{ticket}"}

    def _auth_test(self, _):
        place = {"url": "https://campus.slack.com/", "enterprise_id": self.organization}
        return {"team_id": TEAM, "team": "Campus", "user_id": BOT, "bot_id": "B0BOT", **place}

    def _users_info(self, given):
        if given["user"] not in self.users:
            raise Refused("user_not_found")
        return {"user": self.users[given["user"]]}

    def _conversations_info(self, given):
        channel = self._channel(given["channel"], as_member=False)
        return {
            "channel": {"name": "help", "creator": channel.creator, "is_member": channel.has_bot}
        }

    def _conversations_members(self, given):
        channel = self._channel(given["channel"], as_member=False)
        return {"members": [BOT, channel.creator] if channel.has_creator else [BOT]}

    def _conversations_open(self, given):
        self.channels.setdefault(direct := f"D{given['users']}", Channel(""))
        return {"channel": {"id": direct}}

    def _conversations_history(self, given):
        """In pages, without replies. The newest come first, unless only `oldest` is given."""
        messages = self._channel(given["channel"]).messages
        threads = Counter(message.get("thread_ts") for message in messages.values())
        listed = [
            message | {"reply_count": threads[ts]}
            for ts, message in reversed(messages.items())
            if max(given.get("oldest", ""), self.hides_before) < ts <= given.get("latest", ts)
            and "thread_ts" not in message
        ]
        if "oldest" in given and "latest" not in given:
            listed.reverse()
        end = (start := int(given.get("cursor", 0))) + int(given["limit"])
        more = {"next_cursor": str(end) if end < len(listed) else ""}
        limited = {"is_limited": True} if any(ts <= self.hides_before for ts in messages) else {}
        return {"messages": listed[start:end], "response_metadata": more, **limited}

    def _conversations_replies(self, given):
        messages = self._channel(given["channel"]).messages
        if given["ts"] not in messages or given["ts"] <= self.hides_before:
            raise Refused("thread_not_found")
        return {
            "messages": [
                m for m in messages.values() if given["ts"] in (m["ts"], m.get("thread_ts"))
            ]
        }

    def _chat_update(self, given):
        self._message(given["channel"], given["ts"]).update(given)

    def _files_delete(self, given):
        for channel in self.channels.values():
            channel.pictures[:] = [
                p for p in channel.pictures if p is not self._shared[given["file"]]
            ]

    def _reactions_add(self, given):
        reactions = self._message(given["channel"], given["timestamp"]).setdefault("reactions", [])
        if given["name"] in reactions:
            raise Refused("already_reacted")
        reactions.append(given["name"])
        self.on_label(given["timestamp"])
        self.on_write()

    def _reactions_remove(self, given):
        reactions = self._message(given["channel"], given["timestamp"]).get("reactions", [])
        if given["name"] not in reactions:
            raise Refused("no_reaction")
        reactions.remove(given["name"])

    def _chat_postMessage(self, given):
        if not self._is_valid(given):
            raise Refused("invalid_blocks")
        ts = self.new_ts()
        self._channel(given["channel"]).messages[ts] = given | {"ts": ts, "bot_id": "B0BOT"}
        self.on_write()
        return {"ts": ts}

    def _chat_postEphemeral(self, given):
        self._channel(given["channel"])
        if not self._is_valid(given):
            raise Refused("invalid_blocks")
        hook = next(hook for hook in reversed(self.hooks.values()) if hook.user == given["user"])
        self.shown(hook, given | {"replace_original": False})

    def _chat_delete(self, given):
        self._message(given["channel"], given["ts"])
        del self.channels[given["channel"]].messages[given["ts"]]

    def _files_getUploadURLExternal(self, given):
        self.files[file := self.new_id("F")] = dict(given)
        if len(given.get("alt_txt", "")) > 1000:
            raise Refused("alt_txt_too_large")
        return {"file_id": file, "upload_url": f"{self.url}/files/{file}"}

    def _files_completeUploadExternal(self, given):
        files = [self.files.pop(each["id"]) | each for each in json.loads(given["files"])]
        channel, private = self._channel(given["channel_id"]), given["channel_id"].startswith("D")
        for file in files:
            if file["filename"].endswith(".png"):
                channel.pictures.append(Picture(file["content"], file["alt_txt"], private))
                self._shared[file["id"]] = channel.pictures[-1]
            else:
                channel.documents.append(Document(file["filename"], file["content"], private))
        return {"files": [{"id": file["id"]} for file in files]}

    def _views_open(self, given):
        hook = self.hooks[given["trigger_id"]]
        if hook.trigger_is_used:
            self.violations.append("a second use of a trigger_id")
            raise Refused("exchanged_trigger_id")
        if self.triggers_expire:
            raise Refused("expired_trigger_id")
        if faults := block_kit.form_faults(given["view"]):
            self.violations += faults
            raise Refused("invalid_arguments")
        hook.trigger_is_used = True
        self.opened(hook, given["view"])


async def _feed(socket, outbox):
    while not socket.closed:
        await socket.send_json(await outbox.get())
