"""What a channel is discussing, as a prior on its next message.

A hidden Markov model, filtered forwards. The channel is either focused on one topic, which then
has FOCUS of its posts, or mixed, with topics in roughly their recent shares. After each post it
moves on with probability SWITCH, and in silence it drifts back to knowing nothing. A channel
whose topics come in no order is soon found to be mixed, where the prior does little.

It holds a few numbers for each tag, and no text.
"""

import numpy as np

FOCUS = 0.95
SWITCH = 0.04
HALF_LIFE_SECONDS = 4 * 24 * 3600
_RECENT_POSTS_PER_TOPIC = 3
_CHANGE_OF_KIND = 0.1  # How often a switch may be between focused and mixed.
_RECENT_WEIGHT = 0.8  # Of the recent shares against the usual ones, in a mixed channel.
# Likelihoods are raised to this power, so that confident posts count for more than weak guesses,
# which mostly reflect the tagger's own bias.
_LIKELIHOOD_POWER = 1.5


class Conversation:
    def __init__(self, usual: np.ndarray) -> None:
        """`usual` is the share of each topic that the tagger expects before it reads a word."""
        self._usual = normalised(usual)
        self._start = np.append(self._usual / 2, 1 / 2)
        self._belief = self._start  # A focus on each topic, then the mixed state.
        self._recent = self._usual
        self._clock = -np.inf

    def wait_until(self, time: float) -> None:
        kept = 0.5 ** (max(time - self._clock, 0) / HALF_LIFE_SECONDS)
        self._belief = _mix(kept, self._belief, self._start)
        self._recent = _mix(kept, self._recent, self._usual)
        self._clock = max(time, self._clock)

    def lift(self) -> np.ndarray:
        """How many times likelier than usual each topic is for the next post."""
        focused = FOCUS * self._belief[:-1]
        return (focused + (1 - focused.sum()) * self._background()) / self._usual

    def observe(self, probabilities: np.ndarray) -> None:
        """Take in one post's probability of each topic, from its text alone."""
        likelihood = (probabilities / self._usual) ** _LIKELIHOOD_POWER
        if_focused = _mix(FOCUS, likelihood, self._background() @ likelihood)
        belief = normalised(self._belief * np.append(if_focused, self._shares() @ likelihood))
        same_kind = np.append(self._usual * (1 - belief[-1]), belief[-1])
        self._belief = _mix(SWITCH, _mix(_CHANGE_OF_KIND, self._start, same_kind), belief)
        weight = 1 / (_RECENT_POSTS_PER_TOPIC * len(probabilities))
        self._recent = _mix(weight, normalised(likelihood * self._usual), self._recent)

    def _shares(self) -> np.ndarray:
        return _mix(_RECENT_WEIGHT, self._recent, self._usual)

    def _background(self) -> np.ndarray:
        """The recent shares, shrunk halfway to the usual ones because they are only guesses."""
        return normalised(np.sqrt(self._shares() * self._usual))


def normalised(odds: np.ndarray) -> np.ndarray:
    return odds / odds.sum()


def _mix(share: float, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return share * first + (1 - share) * second
