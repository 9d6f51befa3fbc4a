"""The files and stretches of text that checks speak of, and what each one costs."""

from collections.abc import Iterator, Sequence

from icm.context.document import Block, Rule
from icm.context.model import Context, ContextFile
from icm.text.language import fold


def written_for_agents(context: Context) -> Iterator[ContextFile]:
    """The layers, less those that people read too: a README is right to give a tour.

    A page that is read on demand costs other tasks nothing, so it is left out too.
    """
    for file in context.of_kind("layer"):
        if (
            file.is_live
            and not file.is_topic
            and not file.path.lower().endswith(("readme.md", "contributing.md", "changelog.md"))
        ):
            yield file


def read_as_context(context: Context) -> Iterator[ContextFile]:
    """Every context file but the guides, which are ordinary pages that a layer happens to name."""
    return (file for file in context.files.values() if file.kind != "guide")


def sections(file: ContextFile) -> Iterator[tuple[str, list[Block]]]:
    """Each heading, folded, with the blocks that stand directly under it."""
    heading, blocks = "", list[Block]()
    for block in file.document.blocks:
        if block.kind == "heading":
            yield heading, blocks
            heading, blocks = fold(block.text[:200]), []
        else:
            blocks.append(block)
    yield heading, blocks


def about_tokens(file: ContextFile, parts: Sequence[Block | Rule]) -> str:
    """The parts' estimated tokens, in words. Running the tokenizer again would slow the hook."""
    share = sum(len(part.text) for part in parts) / len(file.document.text)
    return f"about {max(round(share * file.document.tokens), 2):,} tokens"
