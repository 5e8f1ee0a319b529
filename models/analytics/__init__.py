"""Course statistics: polarity, forecasts and GEM, the classic methods, and back-tests."""

import logging

# On Windows, importing PyTensor warns that there is no C compiler, which nothing here uses.
logging.getLogger("pytensor.configdefaults").setLevel(logging.ERROR)
