"""Unicode renderings of LaTeX commands, which supplement pylatexenc's table."""

SYMBOLS = {
    **{"lt": "<", "gt": ">", "ne": "≠", "sim": "~", "mid": "∣", "|": "‖", "%": "%", "colon": ":"},
    **{"implies": "⇒", "iff": "⇔", "degree": "°", "epsilon": "ε", "phi": "φ", "prime": "′"},
    **{"ast": "*", "star": "*", "neg": "¬", "land": "∧", "lor": "∨", "lbrace": "{", "rbrace": "}"},
    **{"lvert": "|", "rvert": "|", "langle": "⟨", "rangle": "⟩", "cdots": "…", "top": "T"},
}
FUNCTION_NAMES = {
    *("log", "ln", "exp", "sin", "cos", "tan", "tanh", "max", "min", "arg", "argmax", "argmin"),
    *("lim", "sup", "inf", "det", "Pr"),
}
LARGE_OPERATORS = "∑∏∫"
RELATIONS = "=<>≤≥≠≈~∼≃≡∝→←⇒⇔↔∈∉⊂⊆≪≫⊥∣⩽⩾"
OPERATORS = "+−±∓×÷·∪∩∧∨"
# The combining mark for one letter, and the function name for longer arguments.
ACCENTS = {
    **dict.fromkeys(["hat", "widehat"], ("\u0302", "hat")),
    **dict.fromkeys(["tilde", "widetilde"], ("\u0303", "tilde")),
    **dict.fromkeys(["bar", "overline"], ("\u0304", "bar")),
    "dot": ("\u0307", "dot"),
    "vec": ("\u20d7", "vec"),
    "underline": ("\u0332", "underline"),
}
TEXT_COMMANDS = {"text", "textrm", "textit", "textbf", "textsf", "texttt", "mbox", "operatorname"}
# Letters in these fonts spell a word. In the others they are still a product.
TEXT_FONT_COMMANDS = {"mathrm", "mathit", "mathsf", "mathtt", *TEXT_COMMANDS}
FONT_COMMANDS = {"mathbf", "mathcal", "mathbb", "boldsymbol", "bm", "mathscr", "mathfrak", "pmb"}
FONT_COMMANDS |= TEXT_FONT_COMMANDS - TEXT_COMMANDS
NUMBER_SETS = dict(zip("NZQRC", "ℕℤℚℝℂ", strict=True))
BRACE_COMMANDS = {"underbrace", "overbrace", "boxed"}
STACK_COMMANDS = {"overset", "stackrel"}
CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
FRACTION_COMMANDS = {"frac", "dfrac", "tfrac"}
SPACE_COMMANDS = {",": " ", ";": " ", ":": " ", " ": " ", "quad": "  ", "qquad": "    ", "\\": "\n"}
IGNORED_COMMANDS = {
    *("left", "right", "middle", "displaystyle", "textstyle", "limits", "nolimits", "!"),
    *("rm", "bf", "it", "cal", "scriptstyle", "small", "large", "Large", "nonumber", "hline"),
    *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")),
}
# Only the letters used as indices: Unicode has no small b or y, and sₓ beside s_y looks wrong.
SCRIPT_CHARACTERS = {
    "^": dict(zip("0123456789+−()nikmT*′∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐᵀ*′°", strict=True)),
    "_": dict(zip("0123456789+−=()ijknt", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₙₜ", strict=True)),
}
