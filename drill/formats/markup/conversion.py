"""Conversion of other tools' text to a bank's Markdown, preserving its maths."""

import html
import re
from collections.abc import Callable
from contextlib import suppress

from drill.bank.fields import MAX_FIELD_LENGTH
from drill.core.sanitize import strip_control_characters
from drill.document.markdown import escape_markdown
from drill.document.maths import unicode
from drill.document.maths.latex import MathsError
from drill.formats.importing.drafts import EMBEDDED_FILE, CannotImportError, DraftCollector
from drill.formats.markup import mathml
from drill.formats.markup.emphasis import LINE_BREAK
from drill.formats.markup.html_converter import HtmlConverter
from drill.formats.markup.single_line import flatten_blocks
from drill.formats.markup.tex import MACRO_DEFINITION, MacroTable, is_only_definitions

MAX_SOURCE_LENGTH = 1_000_000
# Private-use characters are placeholders for maths and gaps while the other text is converted.
_MATHS_PLACEHOLDER = "\ue000{}\ue001"
_MATHS_BODY = r"((?:\\\\(?=\[-?[\d.]+ *[a-z]{2}\])|(?!\\[(\[]|\[\$|\[latex|<anki-mathjax).)+?)"
MATHS_PATTERN = re.compile(
    rf"\\\({_MATHS_BODY}\\\)|(?<!\\)\\\[{_MATHS_BODY}\\\]|\$\${_MATHS_BODY}\$\$|\[\$\$?\]{_MATHS_BODY}\[/\$\$?\]"
    rf"|\[latex\]\$*{_MATHS_BODY}\$*\[/latex\]|<anki-mathjax[^<>]*>{_MATHS_BODY}</anki-mathjax>"
    r"|(?<![\w\\])\$(?!\s)([^$\n]+)(?<![\s\\])\$(?!\d)",
    re.DOTALL,
)
_DISPLAY_MATHS_START = re.compile(r"\\\[|\[\$\$\]|<anki-mathjax[^<>]*block=.?true")
_TEX_SCRIPT = re.compile(r"<script type=.math/tex[^<>]*>((?:(?!<script).)*?)</script>", re.DOTALL)
_HTML_CODE = re.compile(r"(<(?:pre|code)[\s>](?:(?!<pre|<code).)*?</(?:pre|code)>)", re.DOTALL)
_MARKDOWN_CODE = re.compile(r"(```.*?```|`[^`\n]+`)", re.DOTALL)
_IMAGE = re.compile(r"(?<![\\`])!\[([^\[\]]*)\]\(<?((?:[^()]|\([^()]*\))*?)>?(?: \"[^\"]*\")?\)")
_COMMON_TAG_NAMES = (
    "a|b|i|u|p|br|hr|em|strong|sub|sup|div|span|img|ul|ol|li|table|tr|td|th|code|pre|font|h\\d"
)
_RARE_TAG_NAMES = "style|script|audio|video|ruby|center|details|blockquote|thead|tbody"
_TAG = re.compile(rf"</?(?:{_COMMON_TAG_NAMES}|{_RARE_TAG_NAMES})(?:\s+[\w-]+=[^<>]*)?\s*/?>", re.I)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d+|#x[\da-fA-F]+);")


def contains_html(text: str) -> bool:
    """Return whether `text` contains an HTML tag, an entity or a MathML element."""
    return bool(_TAG.search(text) or _ENTITY.search(text) or mathml.MATH_ELEMENT.search(text))


def _extract_latex(match: re.Match[str], *, is_html: bool) -> str:
    latex = match[match.lastindex or 0]
    latex = html.unescape(_TAG.sub(" ", latex)) if is_html else latex
    return " ".join(strip_control_characters(latex).split()).removesuffix("\\")


def _replace_mathml_with_tex(source: str) -> str:
    source = mathml.decode_wiris_mathml(source)
    # A page with TeX in `<script>` elements also contains a MathML rendering of each formula.
    if _TEX_SCRIPT.search(source):
        return _TEX_SCRIPT.sub(
            lambda script: rf"\({html.escape(script[1])} \)", mathml.MATH_ELEMENT.sub("", source)
        )
    return mathml.MATH_ELEMENT.sub(
        lambda element: html.escape(mathml.convert_to_latex(element[0])), source
    )


class MarkupConverter:
    """A converter of one file's texts to Markdown, which tracks the file's TeX macros."""

    def __init__(self, collector: DraftCollector) -> None:
        self.collector = collector
        self._converter = HtmlConverter(collector)
        self._macros = MacroTable()

    def register_macros(self, source: str) -> None:
        """Register the macros defined in the maths of `source`, for texts that are converted
        before it.
        """
        if MACRO_DEFINITION.search(source):
            for match in MATHS_PATTERN.finditer(source):
                self.register_preamble(_extract_latex(match, is_html=True))

    def register_preamble(self, latex: str) -> None:
        """Register the macros defined in bare `latex`.

        Errors are reported only for displayed maths.
        """
        if MACRO_DEFINITION.search(latex):
            with suppress(MathsError):
                self._macros.expand_macros(latex)

    def convert_text(self, source: str, text_format: str = "auto") -> str:
        """Convert `source` to Markdown.

        `text_format` is "html", "markdown", "plain", or "auto" for text that may contain HTML.
        """
        if (
            len(source) > MAX_SOURCE_LENGTH
            and len(EMBEDDED_FILE.sub("", source)) > MAX_SOURCE_LENGTH
        ):
            raise CannotImportError(f"A text in it is over {MAX_SOURCE_LENGTH:,} characters long.")
        is_html = text_format == "html" or (text_format == "auto" and contains_html(source))
        source = re.sub("[\ue000\ue001\ue004-\ue00a]", "", source)
        self.register_macros(source)
        text, maths_sources = _extract_maths(source, "html" if is_html else text_format)
        text = re.sub(
            r"\[sound:([^\[\]]*)\]", lambda m: self.collector.drop_media("sound", m[1]), text
        )
        if text_format == "markdown":
            text = _IMAGE.sub(lambda m: self.collector.import_image(m[2], m[1]), text)
        if is_html:
            text = self._converter.to_markdown(text)
        elif text_format != "markdown":
            text = escape_markdown(text.strip())
            text = (
                re.sub(f"\n{LINE_BREAK[1]}?", LINE_BREAK, text) if text_format == "plain" else text
            )
        text = _normalize_markdown(
            _resolve_line_breaks(text), should_keep_indents=is_html or text_format == "markdown"
        )
        text = _restore_maths(
            text,
            lambda index: (
                self._convert_maths(maths_sources[index]) if index < len(maths_sources) else ""
            ),
        )
        if len(text) > MAX_FIELD_LENGTH:
            raise CannotImportError(
                f"A text in it has {len(text):,} characters, and a bank allows "
                f"{MAX_FIELD_LENGTH:,}."
            )
        return text

    def convert_line(self, source: str, text_format: str = "auto") -> str:
        """Convert `source` to one line of Markdown, as a choice must be."""
        return flatten_blocks(self.convert_text(source, text_format))

    def _convert_maths(self, latex: str) -> str:
        try:
            # `{{ ` would be parsed as the start of a template placeholder.
            latex = re.sub(r"\{\{ +", "{{", self._macros.expand_macros(latex).removesuffix("\\"))
            unicode.render_unicode(latex)
            if not re.search(r"(?<!\\)\$", latex):
                return f"${latex.strip()}$" if latex.strip() else ""
            cause = "it holds a `$`"
        except MathsError as error:
            cause = str(error)
        self.collector.add_note(f"The maths `{latex[:50]}` is kept as LaTeX source: {cause}.")
        return "`" + latex.replace("`", "'").replace("{{", "{ {") + "`"


def _extract_maths(source: str, text_format: str) -> tuple[str, list[str]]:
    """Return `source` with a placeholder for each formula outside code, and the formulas' LaTeX."""
    is_html = text_format == "html"
    maths_sources: list[str] = []

    def replace_with_placeholder(match: re.Match[str]) -> str:
        latex = _extract_latex(match, is_html=is_html)
        # In HTML a lone pair of dollars is maths only if it encloses TeX syntax.
        if is_html and match.lastindex == MATHS_PATTERN.groups and not re.search(r"[\\^_]", latex):
            return match[0]
        if is_only_definitions(latex):
            return ""
        maths_sources.append(latex)
        placeholder = _MATHS_PLACEHOLDER.format(len(maths_sources) - 1)
        if _DISPLAY_MATHS_START.match(match[0]) and not _is_in_table_row(
            match.string, match.start()
        ):
            line_break = "<br>" if is_html else LINE_BREAK
            return line_break + placeholder + line_break
        # Tools differ on whether `$$` is display maths, so it is only separated from adjacent
        # words.
        if match[0].startswith("$$"):
            prefix = " " if match.string[match.start() - 1 : match.start()].isalnum() else ""
            suffix = " " if match.string[match.end() : match.end() + 1].isalnum() else ""
            return prefix + placeholder + suffix
        return placeholder

    if is_html:
        segments = _HTML_CODE.split(_replace_mathml_with_tex(source))
    else:
        segments = _MARKDOWN_CODE.split(source) if text_format == "markdown" else [source]
    segments[::2] = [
        MATHS_PATTERN.sub(replace_with_placeholder, segment) for segment in segments[::2]
    ]
    return "".join(segments), maths_sources


def _is_in_table_row(text: str, offset: int) -> bool:
    return text[text.rfind("\n", 0, offset) + 1] == "|"


def _resolve_line_breaks(text: str) -> str:
    """Convert break markers to backslashes, which Markdown honours only inside a paragraph."""
    lines: list[str] = []
    for line in text.split("\n"):
        indent, break_marker, content = line.partition(LINE_BREAK[1])
        content = content.replace(LINE_BREAK[1], "").lstrip()
        is_inside_paragraph = content and lines and lines[-1].strip(" >") and not indent.strip(" >")
        if break_marker and is_inside_paragraph:
            lines[-1] = lines[-1].rstrip() + "\\"
        lines.append(indent + content)
    return "\n".join(lines)


def _normalize_markdown(text: str, *, should_keep_indents: bool) -> str:
    text = strip_control_characters(text).translate(
        str.maketrans("\u00a0\t\u2028\u2029", "  \n\n", "\ufeff")
    )
    lines = [line.rstrip() if should_keep_indents else line.strip() for line in text.split("\n")]
    text = "\n".join("" if line.strip() == "\\" else line for line in lines).strip()
    text = re.sub(r"(?<!\\)((?:\\\\)*)\\(?=\n\n|\Z)", r"\1", text)
    text = re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<=\S) +\\\n *", "\\\\\n", text))
    return re.sub(
        r"\{(?=\{)\{+", lambda braces: "{" + "&#123;" * (len(braces[0]) - 1), text
    ).strip()


def _restore_maths(text: str, render_maths: Callable[[int], str]) -> str:
    """Replace each maths placeholder in `text` with `render_maths` of its index."""

    def replace_placeholder(match: re.Match[str]) -> str:
        digit_before = match[1]
        latex = render_maths(int(match[2]))
        # In a table, `|` would be parsed as a cell delimiter.
        if _is_in_table_row(text, match.start()):
            latex = latex.replace("|", r"\|")
        # The Markdown parser does not recognise maths that is adjacent to a digit or to other
        # maths.
        if re.match(r"[\d\ue000]", text[match.end() : match.end() + 1]):
            latex += " "
        return f"{digit_before} {latex}" if digit_before else latex

    return re.sub("(\\d?)\ue000(\\d{1,9})\ue001", replace_placeholder, text)
