"""Conversion of other tools' HTML, MathML and TeX to a bank's Markdown."""
