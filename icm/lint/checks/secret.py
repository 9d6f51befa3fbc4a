"""Credentials in context."""

from collections.abc import Iterator

from icm.cache import digest
from icm.context.model import Context, ContextFile
from icm.lint.caching.reuse import per_file
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.passages import read_as_context
from icm.lint.positions import positions


@check("secret", "error", confidential=True)
def secret(context: Context) -> list[Finding]:
    """A context file holds a credential.

    Context goes to a model's provider on every task. Revoke the credential, then name the variable
    that holds it. icm never prints the value.
    """
    return per_file(context, read_as_context(context), _in_file)


def _in_file(file: ContextFile) -> Iterator[Finding]:
    from icm.text.secrets import find_secrets

    text = file.document.text
    found = list(find_secrets(text))
    for item, (line, column) in zip(found, positions(file.document, found), strict=True):
        if file.holds(line):
            yield Finding(
                path=file.path,
                line=line,
                column=column,
                message=f"this looks like a credential ({item.kind})",
                help="revoke it, and name an environment variable instead",
                identity=digest(text[item.start : item.end]),
            )
