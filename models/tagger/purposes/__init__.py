"""What a message or a reply in a channel is for, learned from the examples in this folder."""
