"""The forms in which codes and names are compared, whoever typed them and however."""

import hashlib
import re
from functools import lru_cache

from db.schema.text import words

_CODE = re.compile(r"([^\W\d_][^\d_]*?)[\s_-]*(\d[\w./-]{0,7})|([A-Z][A-Z&-]*)\s+([A-Z.]{1,8})")


@lru_cache(2**12)
def code_key(code: str) -> str:
    """Without case, spacing or padding zeros. A break in digits stays: 6.006 is not 60.06."""
    joined = re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words(code)))
    return re.sub(r"(?<=[a-z])0+(?=\d+[a-z]?$)", "", joined)


@lru_cache(2**12)
def split_code(code: str) -> tuple[str, str]:
    """Subject and number of "cs 124" or "CHNSE BA". A slug or a bare number has neither."""
    match = _CODE.fullmatch(code)
    if not match:
        return "", ""
    subject, number = match[1] or match[3], match[2] or match[4]
    is_slug = len(subject) > 12 or ("-" in subject and subject.islower() and " " not in code)
    return ("", "") if is_slug else (subject.strip().upper(), number.upper())


def name_parts(name: str) -> list[str]:
    """With the surname last, even if it was written first."""
    surname, _, given = name.partition(",")
    return words(f"{given} {surname}")


def handle(identifier: str) -> str:
    """A short, stable stand-in for an id of any length, to fit in a button."""
    return "~" + hashlib.blake2s(identifier.encode(), digest_size=5).hexdigest()
