from bot.runtime import worker
from bot.runtime.tuning import tune_process

tune_process()  # Before numpy is imported, as in the bot itself.
# A worker that yields to every other process would starve on a busy machine.
worker.NICENESS = 0
