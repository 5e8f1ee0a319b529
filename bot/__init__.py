"""The process: command line, config, reload, and one adapter for each platform."""
