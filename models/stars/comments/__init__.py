"""Stars from a comment: trained with scikit-learn, predicted with numpy."""
