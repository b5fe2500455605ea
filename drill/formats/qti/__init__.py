"""QTI 1.2 packages, in the dialect that Canvas imports."""
