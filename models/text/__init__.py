"""What the models of text share: tokens, stop words, negations, VADER and the encoder."""
