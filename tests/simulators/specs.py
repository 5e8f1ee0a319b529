"""The platforms' own descriptions of their APIs. Where those are absent, nothing is a fault."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path

from jsonschema import Draft202012Validator, ValidationError, validators

SPECS = Path(__file__).parents[3] / "shared" / "data" / "specs"
DISCORD = SPECS / "discord" / "openapi.json"
SLACK_MANIFEST = SPECS / "slack" / "manifest.schema.2.0.0.json"


def manifest_faults(manifest):
    schema = json.loads(SLACK_MANIFEST.read_text())
    return faults(validators.validator_for(schema)(schema), manifest)


def discord_faults(method, path, body):
    if not DISCORD.exists():
        return []
    for address, described in _discord_routes():
        if method.lower() in described and re.fullmatch(address, path):
            return _body_faults(address, method.lower(), json.dumps(body))
    return ["no such route"]


def faults(validator, given):
    return [f"{error.json_path}: {error.message[:300]}" for error in validator.iter_errors(given)]


@lru_cache(256)  # Every test sends the same list of commands, which is the slowest to check.
def _body_faults(address, method, text):
    wanted, body = dict(_discord_routes())[address][method].get("requestBody"), json.loads(text)
    if not wanted:
        return ["a body where none is taken"] if body else []
    return faults(_Validator(wanted["content"]["application/json"]["schema"]), body)


@cache
def _discord_routes():
    """Address patterns with their methods. `@original` comes before `{message_id}`."""
    spec = json.loads(DISCORD.read_text())
    schemas = spec["components"]["schemas"]
    schemas["SnowflakeType"]["type"] = ["string", "integer"]  # discord.py sends both.
    _inline(spec, schemas)
    paths = sorted(spec["paths"].items(), key=lambda route: route[0].count("{"))
    return [(re.sub(r"\{\w+\}", "[^/]+", path), described) for path, described in paths]


def _inline(node, schemas):
    """Put each schema in place of its $ref, as looking those up takes most of a check's time."""
    for key, child in list(node.items() if isinstance(node, dict) else enumerate(node)):
        if isinstance(child, dict) and child.get("$ref", "").startswith("#/components/schemas/"):
            node[key] = schemas[child["$ref"].rpartition("/")[2]]
        elif isinstance(child, dict | list):
            _inline(child, schemas)


def _union(validator, branches, given, schema):
    """An object is held to the branches that are meant for it, which is quicker and stricter.

    Those have its `type`, and know the most of its keys. Any other would ignore its faults.
    """
    if isinstance(given, dict):
        best = max(_fit(branch, given) for branch in branches)
        branches = [branch for branch in branches if _fit(branch, given) == best]
    errors = []
    for branch in branches:
        if not (errors := list(validator.descend(given, branch))):
            return
    yield from errors or [ValidationError(f"{given!r} is not allowed")]


def _fit(branch, given):
    known = branch.get("properties", {})
    kinds = known.get("type", {}).get("enum")
    return not kinds or given.get("type") in kinds, len(known.keys() & given.keys()), bool(known)


_Validator = validators.extend(Draft202012Validator, {"anyOf": _union, "oneOf": _union})
