"""One module for each chat command. Adding a file here adds its command everywhere."""
