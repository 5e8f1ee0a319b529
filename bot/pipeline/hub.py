"""Models' files from Hugging Face. Nothing is sent but their names."""

from pathlib import Path

from models.errors import ModelError

PATIENCE_SECONDS = 5


def hub_file(repository: str, name: str, download: bool = True) -> Path:
    import huggingface_hub as hub

    if isinstance(cached := hub.try_to_load_from_cache(repository, name), str):
        return Path(cached)
    if not download:
        raise ModelError(
            f"{repository}/{name} has not been downloaded; `coursebot build` does that"
        )
    try:
        # A download would go on trying for half a minute, and this gives up at once.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, name), timeout=PATIENCE_SECONDS)
        return Path(hub.hf_hub_download(repository, name))
    except Exception as error:  # The hub's client raises its own, HTTP and OS errors.
        raise ModelError(
            f"could not download {repository}/{name} from Hugging Face ({type(error).__name__})"
        ) from error
