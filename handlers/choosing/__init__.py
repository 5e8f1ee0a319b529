"""The models as one student meets them: with their ratings, class year and plans."""
