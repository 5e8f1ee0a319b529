"""One module for each source format. A module here with a FORMAT is recognised by `add`."""
