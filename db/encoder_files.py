"""Where the sentence encoder's files are: in a folder that the admin names, or downloaded."""

import re
from pathlib import Path
from typing import NamedTuple

from db.downloads import HUB_NAME, Download
from db.folder import Folder

NONE = "none"
TOKENIZER = "tokenizer.json"
NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")


class EncoderFiles(NamedTuple):
    network: Path
    tokenizer: Path


def encoder_download(folder: Folder, setting: str) -> Download | None:
    """None unless the setting is a name on Hugging Face."""
    if not re.fullmatch(HUB_NAME, setting) or (folder.root / setting).parent.is_dir():
        return None
    return Download(folder.encoders, setting, (NETWORKS[0], TOKENIZER))


def directory_of(folder: Folder, setting: str) -> Path:
    if download := encoder_download(folder, setting):
        return download.directory
    return folder.root / Path(setting).expanduser()


def encoder_files(folder: Folder, setting: str) -> EncoderFiles | None:
    """None if there is to be no encoder, or its files are not there."""
    directory = directory_of(folder, setting)
    networks = [path for name in NETWORKS if (path := directory / name).is_file()]
    if setting == NONE or not networks or not (directory / TOKENIZER).is_file():
        return None
    return EncoderFiles(networks[0], directory / TOKENIZER)
