"""The selection and layout of variants for paper and for learning platforms."""
