"""A request as it is being read: the fields found so far, and the words that are left."""

import re
from typing import Any

Fields = dict[str, Any]  # Of a Query.

NOT = (
    r"\b(?:(?<!do )not|no|without|except|excluding|avoid(?:ing)?|nothing|never|neither|hate|zero"
    r"|(?:(?:do|does|is|are|wo|ca)n['’]?t|do not|cannot)"
    r"(?: (?:like|want|have|do|make|take|wake|get|go|come|attend))?)\b"
)
CLASS = r"(?:class(?:es)?|courses?|lectures?|sections?|meetings?|ones?)"
# What may stand between a word such as "no" and the thing that it rules out.
FILLER = (
    rf"(?: (?:{CLASS}|anything|any|that|which|a|an|the|on|in|at|to|be|up|too|with|has|have"
    r"|(?:start|meet|end|run|finish)(?:e?s|ing|ning)?)\b)*"
)


class Reading:
    def __init__(self, text: str) -> None:
        self.rest = " ".join(text.split())
        self.fields: Fields = {}

    def take(self, pattern: str) -> list[re.Match[str]]:
        """Returns the matches, and replaces each with a comma in `rest`."""
        found = list(re.finditer(pattern, self.rest, re.IGNORECASE))
        if found:
            self.rest = re.sub(pattern, ",", self.rest, flags=re.IGNORECASE)
        return found

    def add(self, field: str, *values: str) -> None:
        self.fields[field] = tuple(dict.fromkeys([*self.fields.get(field, ()), *values]))

    def repeat_negation(self, item: str, between: str) -> None:
        """So that "no mornings or fridays" is read as "no mornings, no fridays"."""
        pattern = rf"({NOT}{FILLER} (?:{item})(?: {CLASS})?)(?:{between})(?=(?:{item})(?! only))"
        replaced = 1
        while replaced:
            self.rest, replaced = re.subn(pattern, r"\1, no ", self.rest, flags=re.IGNORECASE)
