"""Question tagging: trained with scikit-learn, served with numpy."""
