"""Calls to Slack's Web API: retries, and failures in words."""

import asyncio
from pathlib import Path
from typing import Any

import aiohttp
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.http_retry import builtin_async_handlers as retries
from slack_sdk.http_retry.async_handler import AsyncRetryHandler
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.webhook.async_client import AsyncWebhookClient
from yarl import URL

from bot.platforms.platform import token
from bot.platforms.slack import blocks
from db import limits
from db.errors import UserError
from handlers.core.request import Upload

API_ERRORS = (SlackClientError, aiohttp.ClientError, OSError)

FILE_HOSTS = ("slack-edge.com", "slack-files.com")  # Besides the API's. They get no token.
_MOST_REDIRECTS = 5
_REFUSALS = {
    "account_inactive",
    "invalid_auth",
    "missing_scope",
    "not_allowed_token_type",
    "not_authed",
    "token_expired",
    "token_revoked",
}
_TOKEN_FIXES = {
    "SLACK_BOT_TOKEN": "Install the app, then copy its Bot User OAuth Token (it starts xoxb) "
    "from the OAuth & Permissions page.",
    "SLACK_APP_TOKEN": "On the app's Basic Information page, make an app-level token "
    "(it starts xapp) with the scope connections:write.",
}


class Web:
    """The clients of one connection, which share its sockets."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session
        self._retries: list[AsyncRetryHandler] = [
            retries.AsyncConnectionErrorRetryHandler(max_retry_count=2),
            retries.AsyncServerErrorRetryHandler(max_retry_count=3),
            retries.AsyncRateLimitErrorRetryHandler(max_retry_count=5),
        ]
        self.site, self.bot = blocks.SITE, ""  # Known once the bot's token has been checked.
        # Retries only rate limits: after any other error, a message may have been posted.
        self.posting = self._client(self._retries[-1:])
        self.api = self._client(self._retries)
        self.no_retry = self._client([])  # For calls that are not worth waiting for.

    async def check_token(self, name: str) -> Any:
        """Slack's answer to the first call that a token must be able to make."""
        if not token(name):
            raise UserError(f"{name} is not set. {_TOKEN_FIXES[name]}")
        try:
            if name == "SLACK_APP_TOKEN":
                return await self.no_retry.apps_connections_open(app_token=token(name))
            identity = await self.no_retry.auth_test()
            self.site, self.bot = identity.get("url", self.site), identity.get("bot_id", "")
            return identity
        except SlackApiError as error:
            if reason(error) not in _REFUSALS:
                raise
            fix = _TOKEN_FIXES[name]
            raise UserError(f"Slack refused {name} ({reason(error)}). {fix}") from None

    async def respond(self, response_url: str, message: dict[str, Any]) -> None:
        hook = AsyncWebhookClient(response_url, session=self._session, retry_handlers=self._retries)
        response = await hook.send_dict(message)
        if response.status_code != 200:
            raise SlackClientError(f"{response.status_code} {response.body[:100]}")

    def upload(self, file: dict[str, Any]) -> Upload:
        loop, address = asyncio.get_running_loop(), URL(file.get("url_private_download", ""))

        def save(path: Path) -> None:
            try:
                asyncio.run_coroutine_threadsafe(self._download(address, path), loop).result()
                if path.stat().st_size != file["size"]:  # Without files:read, its sign-in page.
                    raise SlackClientError("not the file")
            except SlackClientError, aiohttp.ClientError, TimeoutError:
                raise UserError(f"Slack would not hand over {path.name}. Send it again.") from None

        return Upload(file["name"], file["size"], save)

    async def _download(self, address: URL, path: Path) -> None:
        # aiohttp would drop the token on the way to a Grid organization's own host.
        for _ in range(_MOST_REDIRECTS):
            if self._is_under(address, URL(self.api.base_url).host):
                headers = {"Authorization": f"Bearer {self.api.token}"}
            elif any(self._is_under(address, host) for host in FILE_HOSTS):
                headers = {}
            else:
                break
            async with self._session.get(address, headers=headers, allow_redirects=False) as got:
                if location := got.headers.get("Location"):
                    address = address.join(URL(location))
                    continue
                got.raise_for_status()
                with path.open("wb") as file:
                    async for chunk in got.content.iter_chunked(limits.MEGABYTE):
                        file.write(chunk)
                return
        raise SlackClientError("not on Slack")

    def _is_under(self, address: URL, host: str | None) -> bool:
        """A file's address can point anywhere."""
        api = URL(self.api.base_url)
        is_same_service = (address.scheme, address.port) == (api.scheme, api.port)
        return is_same_service and f".{address.host}".endswith(f".{host}")

    def _client(self, handlers: list[AsyncRetryHandler]) -> AsyncWebClient:
        return AsyncWebClient(
            token("SLACK_BOT_TOKEN"),
            base_url=AsyncWebClient.BASE_URL,
            session=self._session,
            retry_handlers=handlers,
        )


def new_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(sock_connect=10, sock_read=30))


def reason(error: Exception) -> str:
    """Slack's own short name for a failure, such as `not_in_channel`."""
    if not isinstance(error, SlackApiError):
        return str(error) or type(error).__name__
    answer = getattr(error.response, "data", None)
    return answer["error"] if isinstance(answer, dict) and "error" in answer else "server error"
