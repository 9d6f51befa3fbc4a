"""Text that a reviewer cannot see."""

from collections.abc import Iterator

from icm.context.model import Context, ContextFile
from icm.lint.caching.reuse import per_file
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.passages import read_as_context
from icm.lint.positions import positions
from icm.text.invisible import find_hidden


@check("hidden-text", "error")
def hidden_text(context: Context) -> list[Finding]:
    """A context file holds invisible or direction-changing characters.

    A model reads what a reviewer cannot see. Joiners inside emoji, and in the scripts that need
    them, are not reported.
    """
    return per_file(context, read_as_context(context), _in_file)


def _in_file(file: ContextFile) -> Iterator[Finding]:
    text = file.document.text
    found, told = list(find_hidden(text)), 0
    for item, (line, column) in zip(found, positions(file.document, found), strict=True):
        if file.holds(line) and line != told:
            told = line
            yield Finding(
                path=file.path,
                line=line,
                column=column,
                end_column=column + 1,
                message=f"invisible character {item.name}",
                help="delete it, or retype the line",
                identity=text[item.start : item.end],
            )
