"""Links that lead nowhere."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references


@check("dead-link", "error", family="dead", reads_history=True)
def dead_link(context: Context) -> Iterator[Finding]:
    """A Markdown link, or a symlink named as a context file, leads to no file.

    Links are tried from the file's folder and each folder above it. Web addresses are not fetched.
    """
    yield from (found for found in dead_references(context).findings if found.rule == "dead-link")
    snapshot = context.snapshot
    for path in context.broken_links:
        target = snapshot.follow(path)
        if target is not None and not snapshot.is_ignored(target):
            if not any(target.startswith(f"{folder}/") for folder in snapshot.submodules):
                yield Finding(
                    path=path,
                    message=f"this symlink leads to `{target}`, which does not exist",
                    help="point it at the file's new place, or remove it",
                )
