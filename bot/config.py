"""Reading config.yaml, with errors that name the key and the fix."""

import difflib
import os
from typing import Any

import pydantic
import yaml

from db import settings
from db.errors import UserError
from db.folder import Folder
from db.settings import Settings

_PATTERN_FIXES = {
    "servers": "a server id is all digits: right-click the server and choose Copy Server ID",
    "workspaces": "a workspace id looks like T012AB3CD and is in the workspace's web address",
}
_NAME_FIX = "use a short name of lower-case letters, digits, - and _"


class _Loader(yaml.BaseLoader):
    """Every value stays text until the schema types it, so the tag `no` and the id 0123 survive."""

    def construct_scalar(self, node: Any) -> Any:
        return None if node.value == "" and node.style is None else node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        keys = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in keys[:index]:
                problem = f"{key.value} is given twice; merge the two"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def load_settings(folder: Folder) -> Settings:
    if not folder.config.exists():
        return Settings()
    try:
        return Settings.model_validate(yaml.load(folder.config.read_bytes(), _Loader) or {})
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UserError(f"config.yaml line {line}: {error.problem}. Check the layout.") from None
    except yaml.YAMLError:
        raise UserError("config.yaml is not plain text. Save it as UTF-8.") from None
    except pydantic.ValidationError as error:
        raise UserError("\n".join(map(_explain, error.errors()))) from None


def disk_lasts(config: Settings) -> bool:
    """Heroku, whose disks are wiped, is known by the DYNO variable; Dokku sets it too."""
    on_heroku = "DYNO" in os.environ
    return config.disk == "lasting" or (config.disk == "auto" and not on_heroku)


def _explain(problem: Any) -> str:
    # The value is never repeated: someone will paste a token here.
    path = [str(part) for part in problem["loc"] if part != "[key]"]
    if problem["type"] == "extra_forbidden":
        fix = _unknown_key(path[-1])
    elif problem["type"] == "string_pattern_mismatch":
        fix = next((_PATTERN_FIXES[part] for part in path if part in _PATTERN_FIXES), _NAME_FIX)
    elif problem["type"] in ("list_type", "tuple_type"):
        fix = "expected a list; put it in square brackets, such as [a, b]"
    elif problem["type"] in ("model_type", "dict_type"):
        fix = "expected `key: value` lines, as in config.example.yaml"
    else:
        fix = problem["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
    return ": ".join(["config.yaml", *([".".join(path)] if path else []), fix]) + "."


def _unknown_key(key: str) -> str:
    if "token" in key.casefold():
        return "tokens do not belong in the config; remove it and set it in the environment"
    known = [name for part in settings.ConfigSection.__subclasses__() for name in part.model_fields]
    close = [name for name in difflib.get_close_matches(key, known) if name != key]
    hint = f"did you mean {close[0]}" if close else "config.example.yaml lists them all"
    return f"there is no such setting here ({hint})"
