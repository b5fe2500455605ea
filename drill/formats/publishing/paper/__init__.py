"""Exams and worksheets to print from a browser, their key, and the roster that names them."""
