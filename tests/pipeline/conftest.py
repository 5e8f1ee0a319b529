from tests.models.analytics.conftest import unsampled  # noqa: F401
