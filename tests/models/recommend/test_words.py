from models.text.terms import stems


def test_stems_fold_case_accents_and_endings():
    assert stems("The Cafés of 1920, and C++ programming") == stems("cafe c++ programs")
