"""Slack's markup, in both directions."""

import html
import re

_SPECIAL = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def unescape(text: str) -> str:
    """Text as its author typed it: `<#C1|help> &amp; <!here>` becomes `#help & @here`."""
    plain = _SPECIAL.sub(_as_typed, text)
    return plain.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _as_typed(special: re.Match[str]) -> str:
    sigil, target, label = special.groups()
    return sigil.replace("!", "@") + (label or target).removeprefix("@")
