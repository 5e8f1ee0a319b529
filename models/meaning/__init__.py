"""What a request or a question means: by a sentence encoder, and by words where there is none."""
