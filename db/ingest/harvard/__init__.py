"""All that is true only of Harvard: its three formats, and its conventions."""
