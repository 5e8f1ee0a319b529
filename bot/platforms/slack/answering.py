"""One exchange with a person on Slack, after it has been acknowledged."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.platforms.layout import added_by, families
from bot.platforms.slack import blocks, forms
from bot.platforms.slack.blocks import Json, unescape
from bot.platforms.slack.directory import SlackDirectory
from bot.platforms.slack.manifest import slash_names
from bot.platforms.slack.web import API_ERRORS, Web, reason
from bot.runtime.relay import UNDELIVERABLE, ProgressReporter, Relay
from db.errors import UserError
from db.state.messages import MessageKey
from handlers.core.command import Command, Option, commands
from handlers.core.dispatch import failure
from handlers.core.reply import Reply
from handlers.core.request import Asker, Call, ChannelView, Request, Role

log = logging.getLogger(__name__)


# A response_url takes five posts: three of progress, the answer, and its sequel or a failed chart.
PROGRESS_PAUSES = (2.0, 10.0, 30.0)
_OUTSIDE = "The bot is not in this channel, so it cannot tag here. Add it with /invite."


class Origin(NamedTuple):
    """Where an answer goes."""

    response_url: str
    from_private: bool  # Whether a pressed button was on a message for one person.
    thread: str  # That the button or message was in. Without it, the reply would leave the thread.
    trigger: str  # Opens one form, within 3 seconds.

    @classmethod
    def of(cls, body: Json) -> Origin:
        container, message = body.get("container", {}), body.get("message", {})
        thread = container.get("thread_ts") or message.get("thread_ts", "")
        if thread == message.get("ts"):  # A thread's first message is read in the channel.
            thread = ""
        is_private = container.get("is_ephemeral", False)
        return cls(body["response_url"], is_private, thread, body["trigger_id"])


@dataclass
class Exchange:
    relay: Relay
    web: Web
    directory: SlackDirectory
    asker: Asker
    origin: Origin

    async def command(self, body: Json) -> None:
        try:
            name = slash_names(self.relay.service.settings.slack)[body["command"]]
        except KeyError, UserError:
            stale = "The app's commands differ from the config. An admin can run `coursebot init`."
            await self._send(failure(f"{stale} It prints the manifest to give Slack."))
            return
        line = f"{name} {unescape(body.get('text', ''))}".strip()
        if any(member.role == Role.STAFF for member in families()[name]) or name == "coursebot":
            await self._learn_role()
        command = _command_of(line)
        if command and (option := _wanted_file(command, line)):
            line = line.removesuffix(f" {option.name}")
            if self._may_use(command):
                if not await self._open(forms.upload_view(body["command"], option), line):
                    await self._send(failure("Slack would not open the form. Try again."))
                return
        await self._answer(Request(self.asker, line), command)

    async def press(self, call: Call, filled: dict[str, str] | None = None) -> None:
        """A button, or with its values, a form's."""
        command, target, message = commands().get(call.command), call.arguments.get("message"), None
        if target or (command and command.role == Role.STAFF):
            await self._learn_role()
        if target:
            with suppress(UserError):  # The handler says that the message is gone.
                message = await self.directory.fetch(
                    MessageKey(self.asker.community, self.asker.channel, target)
                )
        await self._answer(Request(self.asker, call, message=message, filled=filled))

    async def shortcut(self, body: Json) -> None:
        await self._learn_role()
        team, channel = self.asker.community, self.asker.channel
        message = await self.directory.message(team, channel, body["message"])
        await self._answer(Request(self.asker, Call(body["callback_id"]), message=message))

    async def file_sent(self, line: str, file: Json) -> None:
        await self._learn_role()
        await self._answer(Request(self.asker, line, self.web.upload(file)))

    async def _learn_role(self) -> None:
        """Only where it can matter: Slack allows about 100 of these look-ups a minute."""
        if await self.directory.is_staff(self.asker.channel, self.asker.user):
            self.asker = replace(self.asker, role=Role.STAFF)

    def _may_use(self, command: Command) -> bool:
        service = self.relay.service
        return service.serves(self.asker.community) and (
            service.campus.role(self.asker) >= command.role
        )

    async def _open(self, view: Json, asked: str) -> bool:
        """`asked` is the line or the encoded call that a submission completes."""
        if not (trigger := self.origin.trigger):
            return False
        # A submission says nothing of where its form was opened, so the form carries that along.
        origin = self.origin._replace(trigger="")._asdict()
        carried = {"asked": asked, "channel": self.asker.channel, "origin": origin}
        view = view | {"private_metadata": json.dumps(carried, ensure_ascii=False)}
        try:
            await self.web.no_retry.views_open(trigger_id=trigger, view=view)
        except API_ERRORS as error:
            log.warning("Slack did not open a form: %s", reason(error))
            return False
        return True

    async def _answer(self, request: Request, typed: Command | None = None) -> None:
        loop = asyncio.get_running_loop()

        def look_up(channel: str) -> ChannelView:
            view = self.directory.view(channel, self.asker.user)
            return asyncio.run_coroutine_threadsafe(view, loop).result()

        request = replace(request, look_up=look_up)
        name = partial(self.directory.name_of, self.asker.user)
        waiting = ProgressReporter(self._tell, PROGRESS_PAUSES)
        reply, png = await waiting.until(self.relay.answer(request, name, waiting.progress))
        if reply.form and await self._open(forms.view(reply.form), reply.form.call.encode()):
            return
        for_staff = typed and typed.role == Role.STAFF and not reply.failed
        if for_staff and await self.directory.is_outside(self.asker.channel):
            reply = replace(reply, text=f"{reply.text}\n{_OUTSIDE}".strip())
        uploads = blocks.uploads(reply, png)
        what = " and ".join(uploads)
        if uploads and reply.private:
            verb = "are" if len(uploads) > 1 else "is"
            note = f"The {what} {verb} in your direct messages from this app."
            reply = replace(reply, footer=f"{reply.footer} {note}".strip())
        if not await self._send(reply):
            await self._send(UNDELIVERABLE)
            return
        if uploads:
            job = partial(self._upload, list(uploads.values()), reply.private)
            upload = self.relay.uploads.add(self.asker.user, job)
            if not (upload and await upload):
                await self._tell(
                    f"The {what} could not be sent, but the answer above is complete without it."
                )
        # A response_url can replace only the message whose button was pressed, not its own.
        if fuller := await self.relay.service.sequel(reply):
            await self._send(added_by(fuller, reply))

    async def _send(self, reply: Reply) -> bool:
        message = blocks.message(reply, self.web.site)
        if reply.private:
            return await self._send_private(message, reply.replaces and self.origin.from_private)
        placement = {
            "response_type": "in_channel",
            "replace_original": False,
            # An answer to a private message stays private unless that message is deleted.
            "delete_original": self.origin.from_private,
        }
        public = message | placement | self._in_thread
        return await _first_to_work(partial(self.web.respond, self.origin.response_url, public))

    async def _tell(self, text: str) -> None:
        await self._send_private(blocks.text_message(text), replaces=False)

    async def _send_private(self, message: Json, replaces: bool) -> bool:
        """A response_url lasts 30 minutes, and chat.postEphemeral needs the bot in the channel."""
        placed = message | {"response_type": "ephemeral", "replace_original": replaces}
        by_address = partial(self.web.respond, self.origin.response_url, placed)
        reader = {"channel": self.asker.channel, "user": self.asker.user, **self._in_thread}
        by_api = partial(self.web.api.chat_postEphemeral, **reader, **message)

        async def directly() -> None:
            await self.web.posting.chat_postMessage(channel=await self._direct(), **message)

        if self.origin.thread and not replaces:  # A response_url threads only a public message.
            return await _first_to_work(by_api, by_address, directly)
        return await _first_to_work(by_address, by_api, directly)

    async def _upload(self, files: list[Json], private: bool) -> None:
        """Slack cannot put a file in a message for one person, so a private one goes direct."""
        try:
            if private:
                place: Json = {"channel": await self._direct()}
            else:
                place = {"channel": self.asker.channel, **self._in_thread}
            await self.web.api.files_upload_v2(file_uploads=files, **place)
        except API_ERRORS as error:
            raise UserError(f"Slack did not take a file: {reason(error)}.") from None

    async def _direct(self) -> str:
        return (await self.web.api.conversations_open(users=self.asker.user))["channel"]["id"]

    @property
    def _in_thread(self) -> Json:
        return {"thread_ts": self.origin.thread} if self.origin.thread else {}


async def _first_to_work(*ways: Callable[[], Awaitable[object]]) -> bool:
    reasons = []
    for send in ways:
        try:
            await send()
            return True
        except API_ERRORS as error:
            reasons.append(reason(error))
    log.warning("Slack did not take a reply: %s", ", ".join(reasons))
    return False


def _command_of(line: str) -> Command | None:
    words = line.casefold().split()
    return commands().get(" ".join(words[:2])) or commands().get(words[0])


def _wanted_file(command: Command, line: str) -> Option | None:
    """A slash command cannot carry a file. An optional one is asked for by name: `/reload file`."""
    files = (option for option in command.options if option.is_file)
    return next((o for o in files if o.required or line.endswith(f" {o.name}")), None)
