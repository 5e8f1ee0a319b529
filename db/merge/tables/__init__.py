"""Each module here has a function `tables`, from the merged records to some tidy tables."""
