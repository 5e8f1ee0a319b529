"""The command line. Each command imports its libraries when it runs, so that all start fast."""
