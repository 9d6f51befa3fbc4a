"""Files that cannot be checked."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding


@check("unreadable", "error", varies=True)
def unreadable(context: Context) -> Iterator[Finding]:
    """A context file is not UTF-8, cannot be opened, or is past a limit, so it was not checked.

    The other files still are. The limits are 4 MiB, 50,000 lines, 20,000 references
    and 30 levels of nesting. An import from a submodule that is not checked out, or from a package
    that is not installed, is a hint: its rules are not counted, bundled or enforced here.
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
    for target, importers in context.unread_imports.items():
        for path, reference in importers.items():
            yield Finding(
                path=path,
                line=reference.line,
                column=reference.column,
                reference=reference.text,
                message=f"the rules in `{target}` could not be read, so they are not enforced",
                help="check out the submodule or install the package, in CI too",
                is_proved=False,
            )
