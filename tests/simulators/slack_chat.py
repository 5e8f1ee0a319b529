"""People using the simulated Slack. `chat.py` describes what they can do."""

import html
import re
from dataclasses import replace

from bot.platforms.slack.blocks import pressed
from handlers.core.command import commands
from handlers.core.request import Call
from tests.simulators.chat import Seen, SeenForm, SeenInput, Turn, until
from tests.simulators.slack_server import (
    APP_TOKEN,
    BOT,
    BOT_TOKEN,
    TEAM,
    Channel,
    Hook,
    SlackServer,
)

_LINK = re.compile(r"<https://campus.slack.com/archives/\w+/p(\d+)(\d{6})\|([^>]*)>")


class SlackChat(SlackServer):
    name = "Slack"
    community = TEAM
    bot_mention = f"<@{BOT}>"

    def __init__(self):
        super().__init__()
        self.environment = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}
        self._places = {}
        self.student, self.other, self.admin, self.staff = (self.new_person() for _ in range(4))
        self.channel = self.new_channel()

    @property
    def config(self):
        return {"slack": {"workspaces": [TEAM]}}

    async def ready(self):
        await until(lambda: self._sockets)

    # Setting the scene

    def new_person(self, team=TEAM, **flags):
        self.users[user := self.new_id("U")] = {
            "team_id": team,
            "profile": {"display_name": "someone"},
            **flags,
        }
        return user

    def new_colleague(self, workspaces):
        """Someone on Enterprise Grid whose home is another of the organization's workspaces."""
        in_grid = {"enterprise_id": self.organization, "teams": workspaces}
        return self.new_person("T0MEDICINE", enterprise_user=in_grid)

    def new_channel(self):
        self.channels[channel := self.new_id("C")] = Channel(creator=self.staff)
        return channel

    def outsider(self):
        """Someone in a workspace that the config doesn't list, and a channel there."""
        return self.new_person("T0OTHER"), self.new_channel()

    def dismiss(self, user, channel):
        assert self.channels[channel].creator == user
        self.channels[channel].has_creator = False

    def forbid_labels(self):
        self.scopes.remove("reactions:write")

    def delete_channel(self, channel):
        del self.channels[channel]
        self.event(type="channel_deleted", channel=channel)

    def remove_bot(self):
        self.installed = False
        self.event(type="app_uninstalled")

    async def add_bot_again(self):
        self.installed = True

    # Commands

    def ask(self, user, command, channel=None, file=None, **options):
        words = [f"{name}:{value}" for name, value in options.items()]
        declared = commands()[command].options
        words += [o.name for o in declared if file and o.is_file and not o.required]
        return self.type(user, " ".join([f"/{command}", *words]), channel, file)

    def type(self, user, line, channel=None, file=None):
        command, _, text = line.partition(" ")
        assert command in [c["command"] for c in self.manifest["features"]["slash_commands"]]
        hook, addresses = self._new_hook(user, channel or self.channel)
        hook.file = file
        payload = addresses | {
            "command": command,
            "text": _escape(text),
            "team_id": self.users[user]["team_id"],
            "channel_id": hook.channel,
            "user_id": user,
            "user_name": "legacy.name",
        }
        self.deliver("slash_commands", payload, hook.turn)
        return hook.turn

    def press(self, user, seen, label):
        hook, addresses = self._new_hook(user, seen.source.channel, seen)
        container = {"type": "message", "is_ephemeral": seen.private}
        if seen.thread:
            hook.thread = container["thread_ts"] = seen.thread
        actions = [seen.buttons[seen.label(label)]]
        return self._interact(
            "block_actions", hook, **addresses, container=container, actions=actions
        )

    def submit(self, user, seen, **typed):
        """Fill in the view and send it. That brings no response_url of its own."""
        (hook, view), values = seen.form.source, seen.form.filled(typed)
        assert user == hook.user
        hook.turn, states = Turn(), {}
        for name, element in _elements(view).items():
            if "options" in element:
                chosen = (o for o in element["options"] if _plain(o["text"]) == values[name])
                states[name] = {"selected_option": next(chosen, None)}
            else:
                states[name] = {"value": values[name] or None}
        return self._send_view(hook, view, states)

    def menu(self, user, label, message):
        shortcuts = self.manifest["features"]["shortcuts"]
        chosen = next(
            s["callback_id"] for s in shortcuts if label.casefold() in s["name"].casefold()
        )
        hook, addresses = self._new_hook(user, self._places[message])
        target = self._raw(message)
        if any(
            m.get("thread_ts") == message for m in self.channels[hook.channel].messages.values()
        ):
            target = target | {"thread_ts": message}  # A thread's first message names it too.
        return self._interact(
            "message_action", hook, **addresses, callback_id=chosen, message=target
        )

    def call_of(self, button):
        return Call.decode(pressed(button))

    async def chart(self, seen):
        return await self._next(seen, "pictures")

    async def file(self, seen):
        return await self._next(seen, "documents")

    async def _next(self, seen, kind):
        def waiting():
            places = map(self.channels.get, [f"D{seen.source.user}", seen.source.channel])
            return [sent for channel in places if channel and (sent := getattr(channel, kind))]

        return (await until(waiting))[0].pop()

    # Messages

    def say(self, user, text, channel=None, reply_to=None, with_file=False, **extra):
        extra |= {"subtype": "file_share", "files": [{"id": "F1"}]} if with_file else {}
        channel, ts = channel or self.channel, self.new_ts()
        message = {"type": "message", "user": user, "text": _escape(text), "ts": ts, **extra}
        message |= {"thread_ts": reply_to} if reply_to else {}
        self.channels[channel].messages[ts], self._places[ts] = message, channel
        self.event(**message, channel=channel)
        return ts

    def mention(self, user, text, channel=None, thread=None):
        team = self.users[user]["team_id"]
        return self.say(user, f"{self.bot_mention} {text}", channel, thread, team=team)

    def edit(self, message, text):
        before = dict(self._raw(message))
        self._raw(message)["text"] = _escape(text)
        changed = {"message": dict(self._raw(message)), "previous_message": before}
        self._about(message, subtype="message_changed", **changed)

    def delete(self, message):
        before = self.channels[self._places[message]].messages.pop(message)
        self._about(message, subtype="message_deleted", deleted_ts=message, previous_message=before)

    def labels(self, message):
        """Every reaction and thread reply that the bot has put on a message."""
        others = self.channels[self._places[message]].messages.values()
        replies = [m for m in others if "bot_id" in m and m.get("thread_ts") == message]
        replies = [reply for reply in replies if "blocks" not in reply]
        return self._raw(message).get("reactions", []) + [html.unescape(m["text"]) for m in replies]

    def hints(self, message):
        return self._cards(self._places[message], message)

    def direct_messages(self, user):
        return self._cards(f"D{user}") if f"D{user}" in self.channels else []

    def everything_in(self, channel):
        return [*self.channels[channel].messages.values(), *self.channels[channel].pictures]

    def _cards(self, channel, thread=None):
        sent = [m for m in self.channels[channel].messages.values() if m.get("thread_ts") == thread]
        return [self._seen(m, Hook(Turn(), "", channel)) for m in sent if "blocks" in m]

    def event(self, **event):
        if self.is_silent:
            return
        subscribed = self.manifest["settings"]["event_subscriptions"]["bot_events"]
        assert any(name.split(".")[0] == event["type"] for name in subscribed)
        # In a shared channel the envelope has the team of whoever shared it.
        team = self.users.get(event.get("user"), {}).get("team_id", TEAM)
        wrapper = {"type": "event_callback", "team_id": team, "event_id": self.new_id("Ev")}
        wrapper["authorizations"] = [{"team_id": TEAM, "enterprise_id": self.organization}]
        self.deliver("events_api", wrapper | {"event": event})

    # The bot's side

    def shown(self, hook, message):
        if "blocks" not in message:
            hook.turn.progress.append(html.unescape(message["text"]))
            return
        private = message.get("response_type") != "in_channel"
        # A press replaces its message unless told not to, and an answer to a private message
        # stays private unless that message is deleted. A slash command has nothing to replace.
        replaced = hook.source is not None and message.get("replace_original", True)
        if hook.source and not message.get("delete_original") and (replaced or hook.source.private):
            private = hook.source.private
        seen = replace(self._seen(message, hook), private=private, replaced=replaced)
        hook.turn.answer(replace(seen, thread=hook.thread) if replaced else seen)

    def _seen(self, message, hook):
        lines, buttons, links = [], {}, []
        for block in message["blocks"]:
            if block["type"] == "actions":
                buttons = dict(_choices(block["elements"]))
            elif block.get("text", {}).get("type") == "mrkdwn":
                text = block["text"]["text"]
                links += [f"{seconds}.{rest}" for seconds, rest, _ in _LINK.findall(text)]
                lines.append(self._unmarked(_LINK.sub(r"\3", text)))
            else:
                lines += map(_plain, block.get("elements") or [block["text"]])
        return Seen(
            "\n".join(lines), buttons, False, False, hook, links, message.get("thread_ts", "")
        )

    def _unmarked(self, text):
        if code := re.fullmatch(r"```\n([^`]*)\n```", text):
            return html.unescape(code[1])
        text = re.sub(r"\A\*([^*\n]+)\*", r"\1", text)  # A heading.
        if re.search(r"[*_~`]|:[a-z_]+:", text):
            self.violations.append(f"live markup in {text!r}")
        return html.unescape(text)

    def _new_hook(self, user, channel, source=None):
        self.hooks[name := self.new_id("H")] = hook = Hook(Turn(), user, channel, source)
        return hook, {"response_url": f"{self.url}/hooks/{name}", "trigger_id": name}

    def _interact(self, kind, hook, **payload):
        user = {
            "id": hook.user,
            "username": "legacy.name",
            "team_id": self.users[hook.user]["team_id"],
        }
        place = {} if kind == "view_submission" else {"channel": {"id": hook.channel}}
        common = {"type": kind, "team": {"id": TEAM}, "user": user, **place}
        self.deliver("interactive", common | payload, hook.turn)
        return hook.turn

    def opened(self, hook, view):
        if hook.file:
            name, content = hook.file
            self.files[stored := self.new_id("F")] = {"content": content}
            address = f"{self.url}/files/{stored}"
            files = [{"name": name, "size": len(content), "url_private_download": address}]
            self._send_view(hook, view, {block: {"files": files} for block in _elements(view)})
            return
        texts = [_plain(b[part]) for b in view["blocks"] for part in ("text", "hint") if part in b]
        inputs = {b["block_id"]: _seen_input(b) for b in view["blocks"] if "element" in b}
        form = SeenForm(_plain(view["title"]), " ".join(texts), inputs, (hook, view))
        hook.turn.answer(Seen.of_form(form))

    def _send_view(self, hook, view, states):
        values = {
            name: {element["action_id"]: {"type": element["type"], **states[name]}}
            for name, element in _elements(view).items()
        }
        filled = view | {"id": self.new_id("V"), "state": {"values": values}}
        return self._interact("view_submission", hook, view=filled, trigger_id=self.new_id("H"))

    def _raw(self, message):
        return self.channels[self._places[message]].messages[message]

    def _about(self, ts, /, **event):
        self.event(type="message", channel=self._places[ts], ts=self.new_ts(), **event)


def _escape(text):
    mention = SlackChat.bot_mention
    return mention.join(html.escape(part, quote=False) for part in text.split(mention))


def _plain(text):
    return html.unescape(text["text"])


def _elements(view):
    return {block["block_id"]: block["element"] for block in view["blocks"] if "element" in block}


def _seen_input(block):
    element = block["element"]
    chosen = element.get("initial_option")
    return SeenInput(
        _plain(block["label"]),
        _plain(chosen["text"]) if chosen else element.get("initial_value", ""),
        [_plain(option["text"]) for option in element.get("options", [])],
        not block.get("optional"),
        element.get("max_length"),
    )


def _choices(elements):
    for element in elements:
        action = {"type": element["type"], "action_id": element["action_id"], "block_id": "b"}
        for option in element.get("options", []):
            yield _plain(option["text"]), action | {"selected_option": option}
        if "value" in element:
            yield _plain(element["text"]), action | {"value": element["value"]}
