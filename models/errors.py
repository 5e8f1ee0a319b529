"""The one failure of a model that its user can act on."""


class ModelError(Exception):
    """A model cannot be fitted or loaded. The message says why, and what to do next."""
