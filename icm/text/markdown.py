"""The one Markdown block parser, as a tracker renders a text or as an agent reads it."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

MOST_NESTING = 30

_CLOSED_COMMENTS = re.compile(r"(?>\s*+<!--.*?-->)+\s*", re.DOTALL)


def block_tokens(text: str, *, as_rendered: bool) -> list[Token]:
    """CommonMark with tables. Line ends must be `\\n`, and inline text is left as it is."""
    tokens: list[Token] = []
    parser = _parser(as_rendered)
    parser.block.parse(text, parser, {}, tokens)
    return tokens


@cache
def _parser(as_rendered: bool) -> MarkdownIt:
    options = {"maxNesting": 2 * MOST_NESTING + 4, "inline_definitions": True}
    parser = MarkdownIt("commonmark", options).enable("table")
    if not as_rendered:
        # Agents read what stands inside HTML tags as Markdown, so only comments are set apart.
        parser.disable(["html_block", "reference"])
        interrupts = ["paragraph", "blockquote"]
        parser.block.ruler.before("heading", "comment", _comment, {"alt": interrupts})
    return parser


def _comment(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    begin = state.bMarks[start] + state.tShift[start]
    if state.is_code_block(start) or not state.src.startswith("<!--", begin):
        return False
    # Remembering the next `-->` keeps a file of unclosed comments from being searched many times.
    close: int = state.env.get("comment_close", 0)
    if 0 <= close <= begin:
        close = state.env["comment_close"] = state.src.find("-->", begin + 2)
    if close < 0:
        return False
    if state.env.get("comment_with_text") == close:
        return False
    end = start
    while state.eMarks[end] < close:
        end += 1
    text = state.src[begin : state.eMarks[end]]
    if end >= limit or not _CLOSED_COMMENTS.fullmatch(text):
        state.env["comment_with_text"] = close
        return False
    if not silent:
        state.line = end + 1
        token = state.push("comment", "", 0)
        token.map, token.content = [start, end + 1], text
    return True
