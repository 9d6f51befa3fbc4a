"""The wiki markup of Jira Data Center, as Markdown. What is not understood stays as typed."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from icm.text.backticks import code_span
from icm.trackers.jira import markdown

_CODE = re.compile(
    r"(?<![\\{])\{(code|noformat)(?::(?P<options>[^{}\n]*+))?\}\n?(?P<text>.*?)(?:\n?\{\1\}|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_QUOTE = re.compile(r"(?<!\\)\{quote\}")
_FRAME = re.compile(r"(?<![\\{])\{(?:panel|info|note|tip|warning|expand)(?::([^{}\n]*+))?\}")
_HEADING = re.compile(r"h([1-6])\.\s+(.*)")
_ITEM = re.compile(r"([*#]{1,20}|-)\s+(.*)")
_CELL = re.compile(r"(?>(?:\\.|\[[^\[\]]*+\]|![^!|\s]++\|[^!|]*+!|[^|])+)")
_INLINE = re.compile(
    r"""(?P<line_break>\\\\(?![\w\\]))
      | \\(?P<escaped>[\[\]{}|!?#(*_+^~-])
      | (?P<entity>&\#?\w{1,8};)
      | \{\{(?P<code>(?>(?:\\.|\{[^{}]*+\}|[^{}])+))\}\}
      | \[~(?:accountid:)?(?P<user>[^\[\]]++)\]
      | \[\^(?P<file>[^\[\]]++)\]
      | \[(?:(?P<label>(?>(?:\\.|[^\[\]|\\]){0,500}))\|)?
          (?P<url>(?:https?://|mailto:)[^\[\]|\s]++)[^\[\]]*+\]
      | !(?P<image>[^!|\s][^!|]{0,200}\.(?i:png|jpe?g|gif|svg|webp))(?:\|[^!]*+)?!
      | (?P<style>\{(?:color|anchor)(?::[^{}]*+)?\})
      | \{(?P<sign>[*_-])\}
      | (?<![^\s(_])\*(?P<strong>[^*\s](?>(?:\\.|[^*\\]){0,1000}))(?<!\s)\*(?!\w)
      | (?<![^\s(_])-(?P<strike>\w(?>(?:\\.|[^-\\]){0,1000}))(?<!\s)-(?![\w-])
    """,
    re.VERBOSE,
)
_SIGNS = {"*": "**", "_": "*", "-": "~~"}


def wiki_to_markdown(wiki: str) -> str:
    """The text as Markdown. Each odd section lies between `{quote}` tags, and may hold code."""
    sections: list[list[str]] = [[]]
    wiki, position = wiki.replace("\r\n", "\n"), 0
    for code in [*_CODE.finditer(wiki), None]:
        first, *others = _QUOTE.split(wiki[position : code.start() if code else None])
        sections[-1] += _blocks(first)
        sections += [list(_blocks(prose)) for prose in others]
        if code:
            position = code.end()
            options = (code["options"] or "").replace("language=", "").split("|")
            language = next((option for option in options if "=" not in option), "")
            sections[-1].append(markdown.code_block(code["text"], language))
    texts = ("\n\n".join(blocks) for blocks in sections)
    return "\n\n".join(markdown.quoted(t) if n % 2 else t for n, t in enumerate(texts) if t)


def _blocks(prose: str) -> Iterator[str]:
    lines = [line.strip() for line in _FRAME.sub(_frame_title, prose).split("\n")]
    for kind, group in groupby(_with_kinds(lines), key=lambda pair: pair[0]):
        run = [line for _, line in group]
        if kind == "table":
            yield markdown.table([list(map(_inline, _CELL.findall(row))) for row in run])
        elif kind == "list":
            yield "\n".join(_list_lines(run))
        elif kind == "single":
            yield from map(_single_line, run)
        elif kind == "paragraph":
            yield "\n".join(map(_inline, run))


def _frame_title(frame: re.Match[str]) -> str:
    title = re.search(r"title=([^|]+)", frame[1] or "")
    return f"\n\n*{title[1].strip()}*\n\n" if title else "\n\n"


def _with_kinds(lines: list[str]) -> Iterator[tuple[str, str]]:
    kind = "blank"
    for line in lines:
        if not line:
            kind = "blank"
        elif line.startswith("|"):
            kind = "table"
        elif line == "----" or line.startswith("bq. ") or _HEADING.match(line):
            kind = "single"
        else:
            kind = "list" if kind == "list" or _ITEM.match(line) else "paragraph"
        yield kind, line


def _single_line(line: str) -> str:
    if heading := _HEADING.match(line):
        return f"{'#' * int(heading[1])} {_inline(heading[2])}"
    return "---" if line == "----" else markdown.quoted(_inline(line.removeprefix("bq. ")))


def _list_lines(lines: list[str]) -> Iterator[str]:
    markers: list[str] = []
    for line in lines:
        if item := _ITEM.match(line):
            markers = ["1. " if bullet == "#" else "- " for bullet in item[1]]
            yield f"{' ' * len(''.join(markers[:-1]))}{markers[-1]}{_inline(item[2])}"
        else:
            yield " " * len("".join(markers)) + _inline(line)


def _inline(text: str) -> str:
    pieces, plain, position = [], "", 0
    for match in _INLINE.finditer(text):
        plain += text[position : match.start()]
        position = match.end()
        if match.lastgroup in ("escaped", "entity"):
            plain += _unescaped(match[0])
        else:
            pieces += [markdown.literal(plain), _markup(match)]
            plain = ""
    return "".join(pieces) + markdown.literal(plain + text[position:])


def _markup(match: re.Match[str]) -> str:
    value = match[match.lastgroup or 0]
    match match.lastgroup:
        case "code":
            # The visual editor pads monospace with empty braces.
            return code_span(_unescaped(re.sub(r"^\{\}(.+)\{\}$", r"\1", value)))
        case "user":
            return f"@{value}"
        case "file" | "image":
            return f"(attachment: {value})"
        case "url":
            return markdown.link(_inline(match["label"] or ""), value)
        case "sign":
            return _SIGNS[value]
        case "strong":
            return f"**{_inline(value)}**"
        case "strike":
            return f"~~{_inline(value)}~~"
        case _:
            return "\n" if match.lastgroup == "line_break" else ""


def _unescaped(text: str) -> str:
    return re.sub(
        r"\\([\[\]{}|!?#(*_+^~-])|&#?\w{1,8};", lambda m: m[1] or html.unescape(m[0]), text
    )
