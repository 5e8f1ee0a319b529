"""The word lists in screen.toml, and the words that any review uses."""

import tomllib
from importlib.resources import files

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from models.comments.advice import VERBS
from models.comments.lexicon import VOCABULARY

_SOURCE = tomllib.loads(files(__package__).joinpath("screen.toml").read_text("utf-8"))
WORD_LISTS = {name: frozenset(listed.split()) for name, listed in _SOURCE.items()}

# A capital does not make a name of these: students write "Office Hours" and "Python".
FAMILIAR = (
    ENGLISH_STOP_WORDS
    | VOCABULARY
    | VERBS
    | WORD_LISTS["subjects"]
    | WORD_LISTS["filler"]
    | WORD_LISTS["proper_nouns"]
)
EVERYDAY = FAMILIAR | WORD_LISTS["everyday"] | WORD_LISTS["campus_words"] | WORD_LISTS["staff"]
