"""What rests on so few students that it could be traced to one of them.

It is left out here, before any model or average sees it. Hiding it later would not do, because a
total that included it would give it back to anyone who subtracts the rest.
"""

from db.campus.classes import Class
from db.schema.records import COUNT_OF


def is_small(found: Class, least: int) -> bool:
    if found["responded"] is not None:
        return found["responded"] < least
    if not found.is_evaluated:
        return not has_enough_grades(found, least)
    if found["enrolled"] is not None and found["enrolled"] < least:
        return True
    is_only_comments = found["comments"] and all(found[name] is None for name in COUNT_OF)
    return bool(is_only_comments) and len(found["comments"]) < least


def has_enough_grades(found: Class, least: int) -> bool:
    """Few may answer a survey in a large class, so grades go by their own count."""
    if found["graded"] is not None:
        return (found["graded"] or found["passed"] or 0) >= least
    size = found["enrolled"] if found["enrolled"] is not None else found["responded"]
    return is_enough(size, least)


def figure(found: Class, name: str, least: int) -> float | None:
    """One of COUNT_OF. Students skip questions, so each has its own count."""
    return found[name] if is_enough(found[COUNT_OF[name]], least) else None


def is_enough(count: int | None, least: int) -> bool:
    return count is None or count >= least


def may_quote(classes: list[Class], comments: int, least: int) -> bool:
    """For comments from any of these classes. With no count of responses, they are the count."""
    large = [found for found in classes if not is_small(found, least)]
    is_counted = any(found["responded"] is not None for found in large)
    return bool(large) and (is_counted or comments >= least)
