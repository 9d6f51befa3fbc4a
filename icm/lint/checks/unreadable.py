"""Files that cannot be checked."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding


@check("unreadable", "error")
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
