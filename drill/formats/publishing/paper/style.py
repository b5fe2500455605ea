"""The CSS of papers and answer keys, which extends the style of all of drill's pages."""

import re

from drill.core.sanitize import sanitize_line

PAPER_STYLE = """
header { margin-bottom: .8rem; break-inside: avoid; break-after: avoid }
.student { font-size: 1.15em; margin: .8rem 0 }
.blank { display: inline-block; width: 17em; border-bottom: 1px solid #888; margin-right: 1em }
.student:has(.blank) { display: flex; gap: .4em; margin-top: 1.4rem; white-space: nowrap }
.student .blank { flex: 3; width: auto }
.student .blank + .blank { flex: 2; margin-right: 0 }
.points { float: right; margin: 0 0 .3rem 1.2rem; color: #59636e; white-space: nowrap }
section { border-top: 1px solid #dde1e5; margin-top: 1rem }
/* A page may end between parts, and within a tall prompt, table or working space. */
.unbroken, .solutions section, section p:first-child, .choice,
section table:not(:has(tr:nth-child(13))) { break-inside: avoid }
section > :first-child, section p:first-child:not(:last-child) { break-after: avoid }
header + section > :first-child { break-inside: auto; break-after: auto }
.part > div:nth-of-type(-n + 2), .final { break-before: avoid }
section > h3:first-child { margin-top: .7rem }
.note, small { color: #59636e; font-weight: normal }
.choice { margin: .15rem 0 .15rem 2.6em; text-indent: -2.1em }
p.data { line-height: 1.2 }
p.data small { color: inherit }
table.data { margin: .4rem 0; break-inside: avoid }
table.data th, table.data td { padding: .1rem .35rem }
.working, .answer { height: 2rem; box-sizing: border-box; break-inside: avoid }
.answer { border-bottom: 1px solid #888 }
.final { text-align: right }
.end { text-align: center; break-before: avoid }
.marking { width: 100%; text-align: left; margin-top: 0 }
.marking td:nth-child(-n + 2) { width: 3em; white-space: nowrap }
.marking td:nth-child(3) { width: 50% }
.marking td:last-child { line-height: 1.1 }
.marking img { max-height: 4rem }
article:has(.marking) { break-inside: avoid }
article:has(.marking) h2 { margin-top: 1rem }
article:has(header) + article, .solutions { break-before: page; margin-top: 3rem }
@page { @bottom-left { font: 9pt system-ui, sans-serif }
        @bottom-right { font: 9pt system-ui, sans-serif; content: "Page " counter(page) } }
@media print {
  article:has(header) + article, .solutions { margin: 0 }
  section img { max-height: 140mm }
  .file { display: none }
}
"""


def render_footer_style(article_number: int, text: str) -> str:
    """Return a style that prints `text` and a page number on each page of article
    `article_number`.
    """
    name = f"paper{article_number}"
    # Code point escapes prevent `text` from terminating the CSS string or the `style` element.
    css_string = re.sub(r"[^\w ,.·]", lambda match: f"\\{ord(match[0]):06x} ", sanitize_line(text))
    return (
        f"<style>article:nth-of-type({article_number}) {{ page: {name} }}\n"
        f'@page {name} {{ counter-increment: {name}; @bottom-left {{ content: "{css_string}" }}\n'
        f'@bottom-right {{ content: "Page " counter({name}) }} }}</style>'
    )
