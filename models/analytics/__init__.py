"""Course statistics: polarity, workload and GEM, the classic methods, and back-tests."""

import logging
import warnings

# Importing PyMC prints two notices that a bot's admin cannot act on: that there is no C compiler,
# which nothing here uses, and that ArviZ plans a new major version.
logging.getLogger("pytensor.configdefaults").setLevel(logging.ERROR)
warnings.filterwarnings("ignore", category=FutureWarning, module="arviz")
