"""Train on models/tagger/purposes/*.yaml, and store the weights beside them: `make purposes`."""

import numpy as np

from bot.pipeline.hub import fetch_encoder
from db.settings import Settings
from models.tagger.purposes.reading import WEIGHTS
from models.tagger.purposes.training import train
from tests.real_encoder import FOLDER

if __name__ == "__main__":
    arrays = train(fetch_encoder(FOLDER, Settings().encoder))
    np.savez_compressed(str(WEIGHTS), allow_pickle=False, **arrays)
