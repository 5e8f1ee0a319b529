"""People using the simulated Discord. `chat.py` describes what they can do."""

import re

import discord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import CallbackType, ChannelType, InteractionType, OverwriteType

from bot.platforms.discord.permissions import invite_link
from bot.platforms.discord.rendering import component_call
from handlers.core.command import commands
from tests.simulators.chat import Document, Picture, Seen, SeenForm, SeenInput, Turn, until
from tests.simulators.discord_server import TOKEN, DiscordServer

# Markup that Discord would act on, once escaped characters and code blocks are set aside.
_LIVE_MARKUP = re.compile(r"[*_~`|<]|@everyone|@here|\]\(|^ *(?:[#>-]|\d+\. )", re.MULTILINE)
_LINK = re.compile(r"\[([^]]*)\]\(https://discord.com/channels/\d+/(\d+)/(\d+)\)")


class DiscordChat(DiscordServer):
    name = "Discord"

    def __init__(self):
        super().__init__()
        self.environment = {"DISCORD_TOKEN": TOKEN}
        self._turns = {}
        self._places = {}
        self.community, self.channel = self.new_community()
        self.forum = self.new_channel(ChannelType.FORUM)
        self.student, self.other, self.admin = (self.new_person() for _ in range(3))
        self.staff = self.new_person(staff=True)

    @property
    def config(self):
        return {"discord": {"servers": [self.community]}}

    async def ready(self):
        await until(lambda: self._sockets and self.backend.commands.get(int(self.community)))

    # Setting the scene

    def new_community(self, server=None):
        """The bot has just what its invite link asks for."""
        guild = self.backend.create_guild("Campus", id=server)
        asked = int(re.search(r"permissions=(\d+)", invite_link(1))[1])
        for role in guild.roles.values():
            role.permissions = asked if role.managed else discord.Permissions.none().value
        self.backend.announce_role_updates(guild.id, guild.roles.values())
        return str(guild.id), self.new_channel(community=guild.id)

    def new_channel(self, kind=ChannelType.TEXT, community=None):
        guild = int(community or self.community)
        return str(self.backend.create_channel(guild, "help", type=kind).id)

    def new_person(self, staff=False, community=None):
        guild, user = int(community or self.community), self.backend.make_user("someone")
        powers = discord.Permissions(view_channel=True, manage_messages=staff).value
        roles = [role.id for role in self.backend.guilds[guild].roles.values()
                 if role.permissions == powers]  # fmt: skip
        roles = roles or [self.backend.create_role(guild, "role", permissions=powers).id]
        self.backend.add_member(guild, user.id, roles=roles)
        return str(user.id)

    def outsider(self):
        """Someone in a server that the config doesn't list, and a channel there."""
        community, channel = self.new_community()
        return self.new_person(community=community), channel

    def permit(self, channel, **permissions):
        allow, deny = discord.PermissionOverwrite(**permissions).pair()
        bot = self.backend.bot_user.id
        overwrite = Overwrite(bot, OverwriteType.MEMBER, allow.value, deny.value)
        self.backend.set_overwrite(int(channel), overwrite)

    def dismiss(self, user, channel):
        deny = discord.Permissions(manage_messages=True).value
        self.backend.set_overwrite(
            int(channel), Overwrite(int(user), OverwriteType.MEMBER, 0, deny)
        )

    def forbid_labels(self):
        self.permit(self.channel, add_reactions=False)

    def delete_channel(self, channel):
        self.backend.delete_channel(int(channel))

    def remove_bot(self):
        self.backend.remove_guild(int(self.community))

    async def add_bot_again(self):
        """simcord drops a server that the bot leaves, so it is made anew with the same id."""
        self.backend.commands.pop(int(self.community))
        _, self.channel = self.new_community(int(self.community))
        self.forum = self.new_channel(ChannelType.FORUM)
        self.student, self.other = self.new_person(), self.new_person()
        self.staff = self.new_person(staff=True)
        await self.ready()

    # Commands

    def ask(self, user, command, channel=None, file=None, **options):
        resolved, given = {}, [_text(name, value) for name, value in options.items()]
        if file:
            name = next(option.name for option in commands()[command].options if option.is_file)
            stored = interactions.store_interaction_attachment(self.backend, 0, *file, resolved)
            given.append({"name": name, "type": 11, "value": stored})
        data = self._command_data(command, given) | {"resolved": resolved}
        return self._interact(InteractionType.APPLICATION_COMMAND, user, channel, data)

    def suggest(self, user, command, option, typed):
        data = self._command_data(command, [_text(option, typed) | {"focused": True}])
        return self._interact(InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE, user, None, data)

    def press(self, user, seen, label):
        data, source = seen.buttons[seen.label(label)], seen.source
        kind = InteractionType.MESSAGE_COMPONENT
        return self._interact(kind, user, source.channel_id, data, source)

    def submit(self, user, seen, **typed):
        """Fill in the modal and send it. Only its ids and values go back."""
        (modal, channel, message), values = seen.form.source, seen.form.filled(typed)
        components = []
        for row in modal["components"]:
            components.append(sent := {"type": row["type"], "id": row["id"]})
            if part := row.get("component"):
                value = values[part["custom_id"]]
                given = (
                    {"values": [value] if value else []} if "options" in part else {"value": value}
                )
                sent["component"] = {key: part[key] for key in ("type", "id", "custom_id")} | given
        data = {"custom_id": modal["custom_id"], "components": components}
        return self._interact(InteractionType.MODAL_SUBMIT, user, channel, data, message)

    def menu(self, user, label, message):
        name = next(c.menu for c in commands().values() if label.casefold() in c.menu.casefold())
        target = self._message(message)
        data = {
            "id": self.backend.find_command(name, int(self.community), type=3)["id"],
            "name": name,
            "type": 3,
            "target_id": message,
            "resolved": {"messages": {message: serializers.message_payload(self.backend, target)}},
        }
        return self._interact(InteractionType.APPLICATION_COMMAND, user, target.channel_id, data)

    def call_of(self, button):
        return component_call(button.get("values", [button["custom_id"]])[0])

    def redeliver(self):
        self.emit(*self._last_delivery)

    async def chart(self, seen):
        (attachment,) = (a for a in seen.source.attachments if a["filename"].endswith(".png"))
        assert attachment["filename"] in seen.source.embeds[0]["image"]["url"]
        png = self.backend.cdn.get(attachment["url"])
        return Picture(png, attachment["description"], seen.private)

    async def file(self, seen):
        (file,) = (a for a in seen.source.attachments if not a["filename"].endswith(".png"))
        return Document(file["filename"], self.backend.cdn.get(file["url"]), seen.private)

    # Messages

    def say(self, user, text, channel=None, reply_to=None, with_file=False):
        place = int(channel or self.channel)
        reference = reply_to and {"channel_id": str(place), "message_id": reply_to}
        file = {"id": "1", "filename": "screen.png", "size": 1, "url": "", "proxy_url": ""}
        message = self.backend.create_message(
            place, int(user), text, reference=reference, attachments=[file] if with_file else None
        )
        self._last_delivery = self.backend.transcript[-1][1:]
        self._places[str(message.id)] = place
        return str(message.id)

    @property
    def bot_mention(self):
        return f"<@{self.backend.bot_user.id}>"

    def mention(self, user, text, channel=None, thread=None):
        return self.say(user, f"{self.bot_mention} {text}", thread or channel)

    def post(self, user, title, text, tags=()):
        """Open a forum post, which simcord lets only the bot do."""
        backend, chosen = self.backend, [int(self.forum_tags[name]) for name in tags]
        thread = backend.create_thread(
            int(self.forum), title, int(user), applied_tags=chosen, broadcast=False
        )
        backend.announce_thread_create(thread)
        starter = backend.create_message(thread.id, int(user), text, broadcast=False)
        backend.messages[thread.id] = {thread.id: starter}
        starter.id = self._places[str(thread.id)] = thread.id
        backend.announce_message_create(starter)
        return str(thread.id)

    def is_archived(self, thread):
        return self.backend.channels[int(thread)].thread_metadata.archived

    def archive(self, thread, locked=False):
        metadata = self.backend.channels[int(thread)].thread_metadata
        metadata.locked = locked
        metadata.archived, metadata.archive_timestamp = True, discord.utils.utcnow().isoformat()

    def edit(self, message, text):
        self.backend.edit_message(self._places[message], int(message), {"content": text})

    def delete(self, message):
        self.backend.delete_message(self._places[message], int(message))

    @property
    def forum_tags(self):
        return {t["name"]: t["id"] for t in self.backend.channels[int(self.forum)].available_tags}

    def offer_forum_tags(self, *names):
        tags = [{"id": str(self.backend.snowflake()), "name": name} for name in names]
        blank = {"moderated": False, "emoji_id": None, "emoji_name": None}
        self.backend.edit_channel(int(self.forum), {"available_tags": [t | blank for t in tags]})

    def labels(self, message):
        """Every reaction, thread reply and forum tag on a message."""
        thread, bot = self.backend.channels.get(int(message)), self.backend.bot_user.id
        replies = [m for m in self.backend.messages.get(int(message), {}).values() if m.content]
        return [
            *(name for name, tag in self.forum_tags.items()
              if thread and int(tag) in thread.applied_tags),
            *(reaction.emoji for reaction in self._message(message).reactions if reaction.user_ids),
            *(self._shown(reply.content) for reply in replies if reply.author_id == bot),
        ]  # fmt: skip

    def hints(self, message):
        return self._cards(int(message))

    def direct_messages(self, user):
        return self._cards(self.backend.dm_channels.get(int(user)))

    def everything_in(self, channel):
        threads = [c for c in self.backend.channels.values() if c.parent_id == int(channel)]
        # Discord itself announces a thread that is started from an older message.
        said = [m for m in self.backend.messages[int(channel)].values() if not m.type]
        return [*said, *threads]

    def _cards(self, channel):
        return [
            self._seen(m, False)
            for m in self.backend.messages.get(channel, {}).values()
            if m.embeds
        ]

    # The bot's side

    def observe(self, method, path, body, result):
        parts = path.split("/")
        if method == "PUT" and "reactions" in parts:
            self.on_label(parts[4])
        if parts[1] not in ("interactions", "webhooks"):
            return
        turn, data = self._turns[parts[3]], body.get("data") or body
        turn.acknowledge()
        if body.get("type") == CallbackType.MODAL:
            turn.answer(Seen.of_form(self._form(self.backend.interactions[int(parts[2])])))
        elif "choices" in data:
            turn.answer(Seen("", {choice["name"]: choice["value"] for choice in data["choices"]}))
        elif data.get("embeds"):
            sent = result["resource"]["message"] if "resource" in result else result
            message = self.backend.get_message(int(sent["channel_id"]), int(sent["id"]))
            turn.answer(self._seen(message, replaced=body.get("type") == 7))
        elif data.get("content"):
            turn.progress.append(self._shown(data["content"]))

    def _form(self, interaction):
        modal, texts, inputs = interaction.modal, [], {}
        if interaction.type == InteractionType.MODAL_SUBMIT:
            self.violations.append("a modal in answer to a modal")
        for row in modal["components"]:
            if not (part := row.get("component")):
                texts.append(self._shown(row["content"]))
                continue
            options = part.get("options", [])
            value = part.get("value") or "".join(o["value"] for o in options if o["default"])
            texts.append(row.get("description"))
            choices, required = [o["label"] for o in options], part.get("required", True)
            inputs[part["custom_id"]] = SeenInput(
                row["label"], value, choices, required, part.get("max_length")
            )
        texts += [row.get("component", {}).get("placeholder") for row in modal["components"]]
        channel, pressed = interaction.channel_id, interaction.source_message_id
        source = modal, channel, pressed and self.backend.get_message(channel, pressed)
        return SeenForm(modal["title"], " ".join(filter(None, texts)), inputs, source)

    def _seen(self, message, replaced):
        (embed,) = message.embeds
        fields = [field[key] for field in embed.get("fields", []) for key in ("name", "value")]
        marked = [message.content, embed.get("title", ""), embed.get("description", ""), *fields]
        links = _LINK.findall("".join(marked))
        assert all(self._places[target] == int(place) for _, place, target in links)
        marked = [_LINK.sub(r"\1", text) for text in marked]
        lines = [*map(self._shown, marked), embed.get("footer", {}).get("text", "")]
        buttons = {}
        for part in (part for row in message.components for part in row["components"]):
            data = {"custom_id": part["custom_id"], "component_type": part["type"]}
            for option in part.get("options", []):
                buttons[option["label"]] = data | {"values": [option["value"]]}
            if "label" in part:
                buttons[part["label"]] = data
        text = "\n".join(line for line in lines if line.strip("\u200b"))
        return Seen(
            text, buttons, message.is_ephemeral, replaced, message, [link[2] for link in links]
        )

    def _shown(self, text):
        if code := re.fullmatch(r"```\n([^`]*)\n```", text):
            return code[1]
        if _LIVE_MARKUP.search(re.sub(r"\\[^\w\s]|\\_", "x", text)):
            self.violations.append(f"live markup in {text!r}")
        return re.sub(r"\\([^\w\s]|_)", r"\1", text)

    def _message(self, message):
        return self.backend.get_message(self._places[message], int(message))

    def _command_data(self, command, options):
        name, *subcommand = command.split()
        root = self.backend.find_command(name, int(self.community))
        leaf, nesting = interactions.walk_to_subcommand(root, subcommand)
        declared = {option["name"]: option for option in leaf["options"]}
        for option in options:
            assert declared[option["name"]]["type"] == option["type"]
            assert not option.get("focused") or declared[option["name"]]["autocomplete"]
        nested = interactions.nest_options(root, nesting, options)
        return {"id": root["id"], "name": name, "type": 1, "options": nested}

    def _interact(self, kind, user, channel, data, source=None):
        place = self.backend.get_channel(int(channel or self.channel))
        record, payload = interactions.base_payload(
            self.backend,
            type=kind,
            channel_id=place.id,
            guild_id=place.guild_id,
            user_id=int(user),
            data=data,
        )
        if source:
            record.source_message_id = source.id
            payload["message"] = serializers.message_payload(self.backend, source)
        turn = self._turns[record.token] = Turn()
        self._last_delivery = "INTERACTION_CREATE", payload
        self.redeliver()
        return turn


def _text(name, value):
    return {"name": name, "type": 3, "value": str(value)}
