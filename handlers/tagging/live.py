"""The taggers that a running process holds in memory."""

import threading
from collections.abc import Callable
from functools import partial

from cachetools import LRUCache

from db import limits
from db import tagger_files as files
from db.folder import Folder, stamp
from db.schema.state import Binding
from db.settings import Settings, TaggerSettings
from db.state import taggers
from db.state.store import State
from handlers.core.encoder import local_encoder
from models.tagger.conversation import Conversation
from models.tagger.tagger import Tagger
from models.tagger.weights import Weights
from models.text.encoder import Encoder

MOST_BYTES = 48 * limits.MEGABYTE
MOST_CONVERSATIONS = 5000
_BYTES_BESIDE_WEIGHTS = 50_000


class LiveTaggers:
    """Safe to share between threads. A changed file, setting or rule shows in the next call."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.is_synced = False  # Whether `learning.sync_weights` has run since the start.
        self._lock = threading.Lock()
        self._taggers: LRUCache[str, tuple[object, Tagger]] = LRUCache(MOST_BYTES, _size)
        self._conversations: LRUCache[object, Conversation] = LRUCache(MOST_CONVERSATIONS)

    def get(self, state: State, settings: Settings, key: str) -> Tagger | None:
        """A shared tagger by its name or a community's own by its key; None if it has no tags."""
        own = taggers.own_tagger(state, key)
        base = own.base if own else key
        rules = taggers.rules(state, key) if own else {}
        configured = settings.taggers.get(base) or TaggerSettings()
        paths = [files.path_of(self.folder, name) for name in (key, base) if name]
        file = next(((path, found) for path in paths if (found := stamp(path))), None)
        inputs = (file, configured, rules, settings.encoder)
        with self._lock:
            cached = self._taggers.get(key)
        if cached and cached[0] == inputs:
            return cached[1]
        weights = Weights.from_arrays(files.read(file[0])) if file else Weights()
        tagger = _assemble(
            weights, configured, rules, partial(local_encoder, self.folder, settings.encoder)
        )
        with self._lock:
            self._taggers.pop(key, None)
            if tagger:
                self._taggers[key] = inputs, tagger
        return tagger

    def conversation(self, binding: Binding, tagger: Tagger) -> Conversation:
        """The listener's own; anyone else takes a copy. It starts afresh when the tags change."""
        key = binding.community, binding.channel, *tagger.tags
        with self._lock:
            if key not in self._conversations:
                self._conversations[key] = tagger.conversation()
            return self._conversations[key]


def shared_names(folder: Folder, settings: Settings) -> set[str]:
    """The taggers that an admin has added or configured."""
    return files.stored_shared(folder) | settings.taggers.keys()


def _assemble(
    weights: Weights,
    configured: TaggerSettings,
    rules: dict[str, taggers.Rule],
    get_encoder: Callable[[], Encoder | None],
) -> Tagger | None:
    """Chat's rules override the config, which overrides the training files."""
    typed = {tag: rule.keywords for tag, rule in rules.items() if rule.keywords is not None}
    keywords = {**configured.keywords, **typed}
    statuses = dict.fromkeys(configured.manual, "manual") | {t: r.status for t, r in rules.items()}
    manual = [tag for tag, status in statuses.items() if status in ("manual", "manual, removed")]
    removed = [tag for tag, status in statuses.items() if status in ("removed", "manual, removed")]
    if weights.examples or weights.keywords or keywords or manual:
        renamed = {tag: rule.renamed_to for tag, rule in rules.items() if rule.renamed_to}
        emoji = {tag: rule.emoji for tag, rule in rules.items() if rule.emoji}
        return Tagger(weights, keywords, manual, removed, renamed, emoji, get_encoder)
    return None


def _size(entry: tuple[object, Tagger]) -> int:
    weights = entry[1].weights
    by_meaning = weights.centres.nbytes + weights.directions.nbytes
    return weights.table.nbytes + 2 * weights.hashes.nbytes + by_meaning + _BYTES_BESIDE_WEIGHTS
