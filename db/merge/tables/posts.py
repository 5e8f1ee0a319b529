"""Labelled posts, in file order. One that an earlier entry gave its tagger is not counted again."""

from db.merge.tidy import Merged, Tables
from db.schema.campus import LabelledPost
from db.schema.records import Post
from db.tagger_files import AUTHOR


def tables(merged: Merged) -> Tables:
    rows = []
    earlier: set[tuple[str, Post]] = set()
    for entry, posts in zip(merged.entries, merged.by_entry(Post), strict=True):
        rows += [_row(entry.tagger, post) for post in posts if (entry.tagger, post) not in earlier]
        earlier.update((entry.tagger, post) for post in posts)
    return {LabelledPost: rows}


def _row(tagger: str, post: Post) -> LabelledPost:
    """From a forum export, the author model learns who wrote a post in place of its topic."""
    tag = post.role if tagger == AUTHOR and post.role else post.tag
    return LabelledPost(tagger, tag, post.content)
