"""What config.yaml may say. Every layer reads these settings; config.example.yaml explains them."""

import re
from datetime import date
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

TAGGER_NAME = r"^[a-z0-9][a-z0-9_-]{0,39}$"
TaggerName = Annotated[str, Field(pattern=TAGGER_NAME)]


def _has_two_ends(scale: tuple[float, float]) -> tuple[float, float]:
    if not 0 < abs(scale[1] - scale[0]) < 10_000:
        raise ValueError("expected the worst and the best score, such as [1, 7]")
    return scale


Scale = Annotated[tuple[float, float], AfterValidator(_has_two_ends)]


def known_zone(name: str) -> str:
    try:
        return name and ZoneInfo(name).key
    except KeyError, ValueError, OSError:
        raise ValueError("expected a time zone's name, such as America/Chicago") from None


def _first_and_last_day(written: object) -> tuple[date, date]:
    if isinstance(written, tuple):
        return written
    found = re.fullmatch(r"(\d{4}-\d\d-\d\d)(?: *(?:to|-|–) *(\d{4}-\d\d-\d\d))?", str(written))
    if not found or (found[2] or found[1]) < found[1]:
        raise ValueError("expected a day, or the first and last, such as 2027-03-15 to 2027-03-19")
    return date.fromisoformat(found[1]), date.fromisoformat(found[2] or found[1])


Break = Annotated[tuple[date, date], BeforeValidator(_first_and_last_day)]


class ConfigSection(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def blank_means_default(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return {key: value for key, value in given.items() if value is not None}
        return given


class Channel(ConfigSection):
    platform: str | None = None
    tagger: TaggerName | None = None
    staff: list[str] = []
    style: Literal["reaction", "reply"] = "reaction"
    dry_run: bool = False


class TaggerSettings(ConfigSection):
    keywords: dict[str, list[str]] = {}
    manual: list[str] = []


class Settings(ConfigSection):
    """bot/config.py adds a section for each platform."""

    admins: list[str] = []
    moderators: list[str] = []
    reviews: bool = True
    channels: dict[str, Channel] = {}
    taggers: dict[TaggerName, TaggerSettings] = {}
    learn_from_corrections: list[str] = []
    min_responses: Annotated[int, Field(ge=1)] = 5
    notice: str = ""
    timezone: Annotated[str, AfterValidator(known_zone)] = ""
    breaks: list[Break] = []
    shorthand: dict[str, str] = {}
    divisions: dict[str, str] = {}
    same_courses: list[list[str]] = []
    different_courses: list[list[str]] = []
    same_people: list[list[str]] = []
    different_people: list[list[str]] = []
    columns: dict[str, str] = {}
    rating_scale: Scale = (1, 5)
    stars_scale: Scale = (0.5, 5)
    encoder: str = "Xenova/all-MiniLM-L6-v2"
    llm_model: str = ""
    llm_seconds: Annotated[float, Field(ge=0)] = 300
    disk: Literal["auto", "lasting", "wiped"] = "auto"
    commands_per_minute: Annotated[int, Field(gt=0)] = 60
