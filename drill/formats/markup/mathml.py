"""Conversion of MathML to LaTeX."""

import re

from bs4 import BeautifulSoup, Tag

from drill.document.maths import symbols
from drill.formats.importing.drafts import CannotImportError

MATH_ELEMENT = re.compile(r"<((?:\w+:)?math)[\s>](?:(?!<\1[\s>]).)*?</\1>", re.DOTALL)
_ACCENTS = {
    **dict.fromkeys("¯‾―_-−ˉ\u0304\u0305", r"\bar"),
    **dict.fromkeys("^ˆ∧\u0302", r"\hat"),
    **dict.fromkeys("~˜∼\u0303", r"\tilde"),
    **dict.fromkeys("˙.\u0307", r"\dot"),
    **dict.fromkeys("→\u20d7", r"\vec"),
    "⏞": r"\overbrace",
}
_LAYOUT_TEMPLATES = {
    "mfrac": r"\frac{%s}{%s}",
    "msup": "{%s}^{%s}",
    "msub": "{%s}_{%s}",
    "msubsup": "{%s}_{%s}^{%s}",
    "mover": "{%s}^{%s}",
    "munder": "{%s}_{%s}",
    "munderover": "{%s}_{%s}^{%s}",
}
_ROW_TAGS = {"math", "mrow", "mstyle", "mpadded", "mtd"}
_LATEX_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "{}%#&_$"}
    | {"\\": r"\backslash ", "~": "∼", "\u00a0": " "}
    # MathML's invisible operators.
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")
)


def decode_wiris_mathml(source: str) -> str:
    """Restore `<>"&` in the MathML in `source`, which Moodle's WIRIS editor stores as `«»¨§`."""
    translation = str.maketrans("«»¨§", '<>"&')
    return re.sub(
        "«math(?:(?!«math).)*?«/math»", lambda match: match[0].translate(translation), source
    )


def _get_local_name(element: Tag) -> str:
    return element.name.rpartition(":")[2]


def _convert_token(element: Tag) -> str:
    text = element.get_text().translate(_LATEX_ESCAPES)
    if _get_local_name(element) in ("mtext", "ms"):
        return rf"\text{{{text}}}"
    word = text.strip()
    if word in symbols.FUNCTION_NAMES:
        return f"\\{word} "
    return rf"\mathrm{{{word}}}" if len(word) > 1 and word.isalpha() else text.lstrip()


def _convert_fenced(element: Tag, parts: list[str]) -> str:
    separators = "".join(str(element.get("separators", ",")).split())
    content = "".join(parts[:1])
    for index, part in enumerate(parts[1:]):
        content += (separators[index : index + 1] or separators[-1:]) + part
    left_delimiter = str(element.get("open", "("))
    right_delimiter = str(element.get("close", ")"))
    return (
        left_delimiter.translate(_LATEX_ESCAPES)
        + content
        + right_delimiter.translate(_LATEX_ESCAPES)
    )


def _convert_element(element: Tag) -> str:
    name = _get_local_name(element)
    children = element.find_all(True, recursive=False)
    if name in ("mi", "mn", "mo", "mtext", "ms"):
        return _convert_token(element)
    if name in ("mspace", "mphantom"):
        return r"\,"
    if name in ("annotation", "annotation-xml"):
        return ""
    parts = [_convert_element(child) for child in children]
    if name in _ROW_TAGS or name == "semantics":
        return "".join(parts) if children else _convert_token(element)
    if name == "mover" and len(parts) == 2 and children[1].get_text().strip() in _ACCENTS:
        return f"{_ACCENTS[children[1].get_text().strip()]}{{{parts[0]}}}"
    if name == "mfrac" and re.fullmatch(r"0(\.0*)?[a-z]*", str(element.get("linethickness"))):
        return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    if name in _LAYOUT_TEMPLATES and len(parts) == _LAYOUT_TEMPLATES[name].count("%s"):
        return _LAYOUT_TEMPLATES[name] % tuple(parts)
    match name:
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mroot" if len(parts) == 2:
            return rf"\sqrt[{parts[1]}]{{{parts[0]}}}"
        case "menclose" if element.get("notation") == "top":
            return rf"\bar{{{''.join(parts)}}}"
        case "menclose" if element.get("notation") in ("box", "roundedbox"):
            return rf"\boxed{{{''.join(parts)}}}"
        case "mfenced":
            return _convert_fenced(element, parts)
        case "mtr":
            return " & ".join(parts)
        case "mtable":
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    raise CannotImportError(f"Its MathML has a `<{name}>` that drill cannot read.")


def convert_to_latex(source: str) -> str:
    """Convert the MathML `source` to delimited LaTeX, preferring its TeX annotation if it has
    one.
    """
    root = BeautifulSoup(source, "html.parser").find_all(True, limit=1)[0]
    annotations = (
        element.get_text().strip()
        for element in root.find_all(True)
        if _get_local_name(element) == "annotation"
        and str(element.get("encoding")).lower().endswith("tex")
    )
    latex = next(annotations, "")
    if not latex:
        # A two-row matrix in parentheses is a binomial coefficient only if it was a fraction.
        latex = _convert_element(root)
        if "linethickness" in source:
            matrix_pattern = r"\(\\begin\{matrix\}([^&]*?) \\\\ ([^&]*?)\\end\{matrix\}\)"
            latex = re.sub(matrix_pattern, r"\\binom{\1}{\2}", latex)
    return rf"\[{latex} \]" if root.get("display") == "block" else rf"\({latex} \)"
