"""The least that a platform can be. A test copies this folder to bot/platforms/pager/."""

from pydantic import Field

from bot.platforms.platform import Platform


class Pager(Platform):
    name = "Pager"
    tokens = ("PAGER_TOKEN",)
    communities_key = "networks"

    networks: list[str] = Field(default_factory=list)

    def name_of(self, command):
        return f"page-{command}"

    def adapter(self, service, shards):
        from bot.platforms.pager.adapter import PagerAdapter

        return PagerAdapter(service)
