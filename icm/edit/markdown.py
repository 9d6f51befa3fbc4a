"""Writing what a person typed into Markdown, where it must stay text."""

import re
from unicodedata import normalize

from icm.context.document import Block, Document
from icm.errors import IcmError
from icm.text.invisible import find_hidden
from icm.text.secrets import find_secrets

MOST_LINE_CHARACTERS = 2000

_CODE = r"(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
# A comment could hold a directive or hide what follows, and `@name` would import a file.
# A stray backtick could pair with a later one, and a backslash could undo an escape.
_LIVE = r"<!--|(?<![\w/])@(?=[\w./~])|`|\\(?=[\\`<@])"
_BLOCK_MARK = re.compile(r"^(?:\d+(?=[.)](?!\S))|(?=[#>]|~~~|[-+*](?!\S)|[-_* ]+$|\[[^\]]*\]:))")


def checked(text: str, what: str) -> str:
    """Typed text in Unicode's composed form. Credentials and hidden characters are refused."""
    try:
        text = normalize("NFC", text.encode(errors="surrogateescape").decode("utf-8-sig"))
    except UnicodeError:
        raise IcmError(f"{what} is not UTF-8", "use a terminal set to UTF-8") from None
    if secrets := find_secrets(text):
        raise IcmError(f"{what} holds a credential ({secrets[0].kind})", "leave it out")
    if hidden := find_hidden(text):
        raise IcmError(f"{what} holds an invisible character ({hidden[0].name})", "type it again")
    return text


def one_line(text: str, what: str) -> str:
    if len(text) > MOST_LINE_CHARACTERS:
        raise IcmError(f"{what} is longer than {MOST_LINE_CHARACTERS:,} characters", "shorten it")
    if not (line := " ".join(checked(text, what).split())):
        raise IcmError(f"{what} is empty")
    return line


def escaped(line: str, also: str = "") -> str:
    """Escape what Markdown or an agent would act on, and `also`. Code and links are spared."""
    live = f"[{re.escape(also)}]|{_LIVE}" if also else _LIVE
    line = re.sub(f"{_CODE}|{live}", lambda m: m[0] if m["ticks"] else f"\\{m[0]}", line)
    return _BLOCK_MARK.sub(lambda mark: f"{mark[0]}\\", line)


def _wrap_width(document: Document) -> int | None:
    """The column at which the file wraps; None if it writes each paragraph on one line."""
    lines = document.lines
    prose = [block for block in document.blocks if block.kind in ("item", "paragraph")]
    widths = [len(line) for block in prose for line in lines[block.line - 1 : block.end_line - 1]]
    widest = max(widths, default=0)
    return next((width for width in (80, 100, 120) if 60 < widest <= width), None)


def list_item(text: str, document: Document, after: Block | None) -> list[str]:
    """The lines of an item that continues the list of `after`, in the file's own style."""
    marker = after.info if after else "-"
    if marker[0].isdigit():
        marker = f"{int(marker[:-1]) + 1}{marker[-1]}"
    if after:
        above = document.excerpt(after.line, after.line)
        marker = " " * (len(above) - len(above.lstrip(" "))) + marker
    width = _wrap_width(document)
    # A line may start only where no list marker, link or code span would be cut or made.
    first, *pieces = _pieces(text)
    lines = [f"{marker} {first}"]
    for piece in pieces:
        if width and len(lines[-1]) + len(piece) >= width and re.match(r"[^\W\d]|[`(]", piece):
            lines.append(f"{' ' * len(marker)} {piece}")
        else:
            lines[-1] += f" {piece}"
    return lines


def list_end(document: Document, item: Block) -> int:
    """The last line of an item, with all that is nested in it."""
    end = item.end_line
    for block in document.blocks[document.blocks.index(item) + 1 :]:
        is_its_comment = block.kind == "comment" and block.line == end + 1
        if document.read_only_at(block.line) or (block.parent < 0 and not is_its_comment):
            break
        end = block.end_line
    return end


def _pieces(text: str) -> list[str]:
    """The words of a text, with each code span, link, citation and comment as one word."""
    whole = rf"(?:{_CODE}|\[[^\[\]]*\]|\(incidente?: |<!--.*?-->|\S)+"
    return [found[0] for found in re.finditer(whole, text)]
