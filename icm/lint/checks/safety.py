"""What should not be in a context file at all, and files that cannot be checked."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from icm.cache import digest
from icm.context.document import Document
from icm.context.model import Context
from icm.lint.finding import Finding, rule
from icm.text.invisible import Hidden, find_hidden
from icm.text.secrets import Secret, find_secrets


@rule("secret", "error")
def secret(context: Context) -> Iterator[Finding]:
    """A context file holds a credential.

    Context goes to a model's provider on every task. Revoke the credential, then name the variable
    that holds it. icm never prints the value.
    """
    for file in context.files.values():
        text = file.document.text
        found = list(find_secrets(text))
        for item, (line, column) in zip(found, _positions(file.document, found), strict=True):
            if file.holds(line):
                yield Finding(
                    path=file.path,
                    line=line,
                    column=column,
                    message=f"this looks like a credential ({item.kind})",
                    help="revoke it, and name an environment variable instead",
                    identity=digest(text[item.start : item.end]),
                )


@rule("hidden-text", "error")
def hidden_text(context: Context) -> Iterator[Finding]:
    """A context file holds invisible or direction-changing characters.

    A model reads what a reviewer cannot see. Joiners inside emoji, and in the scripts that need
    them, are not reported.
    """
    for file in context.files.values():
        text = file.document.text
        found, told = list(find_hidden(text)), 0
        for item, (line, column) in zip(found, _positions(file.document, found), strict=True):
            if file.holds(line) and line != told:
                told = line
                yield Finding(
                    path=file.path,
                    line=line,
                    column=column,
                    message=f"invisible character {item.name}",
                    help="delete it, or retype the line",
                    identity=text[item.start : item.end],
                )


@rule("unreadable", "error")
def unreadable(context: Context) -> Iterator[Finding]:
    """A context file is not UTF-8, cannot be opened, or is past a limit, so it was not checked.

    The other files still are. The limits are 4 MiB, 50,000 lines, 20,000 references
    and 30 levels of nesting.
    """
    for file in context.files.values():
        if problem := file.document.problem:
            yield Finding(
                path=file.path,
                message=f"this file {problem}",
                help="save it as UTF-8"
                if "UTF-8" in problem
                else "mend or split it, or exclude it",
                identity=file.path,
            )


def _positions(document: Document, spans: Sequence[Secret | Hidden]) -> Iterator[tuple[int, int]]:
    starts = [0, *accumulate(len(line) + 1 for line in document.lines)] if spans else []
    for span in spans:
        line = bisect_right(starts, span.start)
        yield line, span.start - starts[line - 1] + 1
