"""Where the sentence encoder's files are: in a folder that the admin names, or downloaded."""

import re
from pathlib import Path
from typing import NamedTuple

from db.folder import Folder

NONE = "none"
TOKENIZER = "tokenizer.json"
NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")


class EncoderFiles(NamedTuple):
    network: Path
    tokenizer: Path


def is_hub_name(folder: Folder, setting: str) -> bool:
    return (
        bool(re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", setting))
        and not (folder.root / setting).parent.is_dir()
    )


def directory_of(folder: Folder, setting: str) -> Path:
    if is_hub_name(folder, setting):
        return folder.cache / "encoders" / setting
    return folder.root / Path(setting).expanduser()


def encoder_files(folder: Folder, setting: str) -> EncoderFiles | None:
    """None if there is to be no encoder, or its files are not there."""
    directory = directory_of(folder, setting)
    networks = [path for name in NETWORKS if (path := directory / name).is_file()]
    if setting == NONE or not networks or not (directory / TOKENIZER).is_file():
        return None
    return EncoderFiles(networks[0], directory / TOKENIZER)
