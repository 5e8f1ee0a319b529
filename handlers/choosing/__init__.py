"""Applies the models to one student, with their ratings, class year and plans."""
