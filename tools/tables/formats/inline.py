"""Markdown inside one cell or line, as plain text."""

import re
from functools import cache
from typing import TYPE_CHECKING

from showtable.tools.tables.formats.grid import clean

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_SIGNS = re.compile(r"[*_`\\\]<&#]")
_MARKUP = re.compile(r"[*_`\\]|\]\(|<[a-zA-Z/!]|&#?\w+;")
_MOST_MARKS = 100
"""Text with more is not prose, and the parser would take seconds over it."""
_BOLD = re.compile(r"(\*\*|__)((?:(?!\1).)+)\1")
_HEADING = re.compile(r"#{2,6} +")
_SUPERSCRIPT = re.compile(r"<sup>([^<]*)</sup>", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|p|div|li)\b", re.IGNORECASE)
# Anything else in angle brackets, such as List<T>, is text.
_FORMATTING = re.compile(
    r"<!--|</?(?:a|abbr|b|big|caption|center|code|em|font|h\d|i|img|mark|small|span|strong|sub|sup|u|[ou]l)\b"
)


def may_be_marked_up(text: str) -> bool:
    return _SIGNS.search(text) is not None


def plain(markdown: str) -> str:
    text = markdown.strip()
    if not may_be_marked_up(text):
        return clean(text)
    if bold := _BOLD.fullmatch(text):
        text = bold[2]
    if heading := _HEADING.match(text):
        text = text[heading.end() :]
    if not 0 < len(_MARKUP.findall(text)) <= _MOST_MARKS:
        return clean(text)
    text = _SUPERSCRIPT.sub(lambda found: raised(found[1]), text)
    pieces = []
    for token in _parser().parseInline(text)[0].children or ():
        if token.type != "html_inline":
            pieces.append(token.content)
        elif _BREAK.match(token.content):
            pieces.append("\n")
        elif not _FORMATTING.match(token.content):
            pieces.append(token.content)
    return clean("".join(pieces))


def is_strong(markdown: str) -> bool:
    text = markdown.strip()
    return bool(_BOLD.fullmatch(text) or _HEADING.match(text) or text.startswith(("<b>", "<strong>")))


def raised(text: str) -> str:
    """A superscript in plain text, so that a footnote mark cannot be read as a digit."""
    if re.fullmatch(r"[-−+\d ,]+", text):
        return text.translate(str.maketrans("0123456789-−+,", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺ "))
    return f"[{text}]" if re.fullmatch(r"[a-z]", text) else text


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark")
    parser.parseInline("*a*")  # it compiles its rules on first use, which threads must not race to do
    return parser
