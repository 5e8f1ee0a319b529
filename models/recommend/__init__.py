"""Which courses to suggest, and the stars that a student would give them.

Each model is two modules. The first predicts, with NumPy alone, and is what chat imports.

    ranker.py          ranker_training.py     a student's top ten
    star_model.py      star_training.py       stars from a student and a course
    comment_model.py   comment_training.py    stars from a comment

inputs.py turns the tidy tables into what they train on, in the form of ratings.py. similarity.py
compares courses by their text, chat.py limits what chat ratings can do, and backtests.py scores
all three models beside the classic methods.
"""
