"""Readers for questions in the rows of a CSV file, a TSV file or a workbook."""
