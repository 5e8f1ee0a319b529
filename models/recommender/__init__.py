"""Which courses to suggest: links between courses, and the blend that ranks by them."""
