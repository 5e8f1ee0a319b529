"""The chat commands, by who uses them. Adding a file here adds its command everywhere."""
