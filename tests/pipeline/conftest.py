import pytest

from db.encoder_files import NETWORKS, TOKENIZER
from models.intents.training import examples
from tests.simulators.hub import Hub


@pytest.fixture
def hub(monkeypatch):
    """An empty one, which this process downloads from."""
    from huggingface_hub import constants

    with Hub() as hub:
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        yield hub


@pytest.fixture
def few_examples(monkeypatch):
    """A build with an encoder spends most of its time on the example requests to /ask."""
    texts, intents = examples()
    monkeypatch.setattr(
        "bot.pipeline.stages.intents.examples", lambda: (texts[::50], intents[::50])
    )


@pytest.fixture
def encoder_bytes(real_encoder, few_examples):
    return {name: (real_encoder / name).read_bytes() for name in (NETWORKS[0], TOKENIZER)}


@pytest.fixture
def from_the_hub(hub, encoder_bytes):
    """The hub has the default encoder."""
    hub.push(encoder_bytes, "751bff37182d3f1213fa05d7196b954e230abad9")
