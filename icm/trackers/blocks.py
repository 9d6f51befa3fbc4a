"""A comment's Markdown, cut into the blocks that a tracker would render."""

from collections.abc import Iterator

from msgspec import Struct

_KINDS = ("fence", "code_block", "html_block", "paragraph", "heading", "table", "definition")


class SourceBlock(Struct, frozen=True):
    """Whole lines of the source. `kind` is one of `_KINDS`, or `gap` for what lies between."""

    kind: str
    text: str
    info: str = ""  # what follows an opening fence, or a link definition's label


def split_blocks(markdown: str) -> Iterator[SourceBlock]:
    """The blocks, which join to give the text back. Line ends must be `\\n`."""
    from icm.text.markdown import block_tokens

    lines = [f"{line}\n" for line in markdown.split("\n")]
    lines[-1] = lines[-1][:-1]
    position = 0
    for token in block_tokens(markdown, as_rendered=True):
        kind = token.type.removesuffix("_open")
        if kind in _KINDS and token.map and token.map[0] >= position:
            start, end = token.map
            if start > position:
                yield SourceBlock("gap", "".join(lines[position:start]))
            yield SourceBlock(kind, "".join(lines[start:end]), token.meta.get("label", token.info))
            position = end
    if rest := "".join(lines[position:]):
        yield SourceBlock("gap", rest)
