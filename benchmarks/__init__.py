from bot.runtime.tuning import tune_process

tune_process()  # Before numpy is imported, as in the bot itself.
