"""LaTeX maths, rendered as Unicode for a terminal and as MathML for a page."""
