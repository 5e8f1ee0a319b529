"""What a tagger has learned and what it still needs, in words for whoever trains it."""

from models.tagger.tagger import MIN_EXAMPLES, Tagger

# With fewer held-out posts, the share that came out right says little.
MIN_POSTS = 40
POOR_ACCURACY = 0.6
_MAX_NAMED = 8


def summary(tagger: Tagger) -> str:
    examples = tagger.examples
    listed = sum(bool(tagger.keywords.get(tag)) for tag in tagger.offered)
    parts = []
    if examples:
        parts.append(f"{_many(sum(examples.values()), 'example')} of {_many(len(examples), 'tag')}")
    if listed:
        parts.append(f"keywords for {_many(listed, 'tag')}")
    said = f"It has {' and '.join(parts) or 'nothing to go on'}."
    if tagger.learned and examples.total() >= MIN_POSTS:
        said += f" Its best guess was right for {tagger.weights.accuracy:.0%} of held-out posts."
    return said


def needs(tagger: Tagger) -> list[str]:
    """A sentence for each thing that keeps the tagger from giving some of its tags."""
    examples = tagger.examples
    idle = [
        tag
        for tag in tagger.offered
        if tag not in tagger.learned and tag not in tagger.manual and not tagger.keywords.get(tag)
    ]
    lacking = {tag: MIN_EXAMPLES - examples.get(tag, 0) for tag in idle}
    few = [f"{tag} needs {more} more" for tag, more in lacking.items() if more > 0]
    sentences = []
    if few:
        unnamed = len(few) - _MAX_NAMED
        others = f", and so on for {unnamed} others" if unnamed > 0 else ""
        sentences.append(
            f"Too few examples: a tag needs at least {MIN_EXAMPLES}, or else keywords; "
            f"{', '.join(few[:_MAX_NAMED])}{others}."
        )
    if tagger.learned and tagger.weights.accuracy < POOR_ACCURACY:
        sentences.append(
            "Its examples are hard to tell apart, so it will seldom tag. Add keywords, or more "
            "examples."
        )
    if idle and not tagger.learned:
        sentences.append(f"It will not tag from its examples yet: {_why_unproven(tagger)}.")
    return sentences


def _many(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _why_unproven(tagger: Tagger) -> str:
    total = tagger.examples.total()
    if len(tagger.examples) < 2:
        return "it needs examples of two or more tags"
    if max(tagger.examples.values()) < MIN_EXAMPLES:
        return f"no tag has {MIN_EXAMPLES}"
    return f"too many held-out posts came out wrong. Add keywords, or try {2 * total:,} examples"
