"""What the text says exists, and does not."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.finding import Finding, rule
from icm.lint.references.dead import dead_references
from icm.lint.references.symbols import stale_symbols


def _of_rule(context: Context, name: str) -> Iterator[Finding]:
    return (finding for finding in dead_references(context).findings if finding.rule == name)


@rule("dead-path", "error")
def dead_path(context: Context) -> Iterator[Finding]:
    """A path in prose, a code span, a glob, a drawn tree or a shell snippet does not exist.

    An agent sent to a missing file searches, guesses or recreates it. The path is reported when
    history shows it going, when only its letter case is wrong, or when it starts in a real folder
    and nothing ends like it. Examples, things to create and ignored paths are left alone.
    """
    return _of_rule(context, "dead-path")


@rule("dead-link", "error")
def dead_link(context: Context) -> Iterator[Finding]:
    """A Markdown link, or a symlink named as a context file, leads to no file.

    Links are tried from the file's folder and each folder above it. Web addresses are not fetched.
    """
    yield from _of_rule(context, "dead-link")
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


@rule("dead-anchor", "error")
def dead_anchor(context: Context) -> Iterator[Finding]:
    """The file exists, but not the `#heading` or `::symbol` named after it.

    Headings are matched by GitHub's slugs, accents included.
    """
    return _of_rule(context, "dead-anchor")


@rule("dead-import", "error")
def dead_import(context: Context) -> Iterator[Finding]:
    """An `@path` import names no file, or is written so that the agent skips it.

    Agents give no warning. An import starts from the importing file's folder, ends at the first
    unescaped space, and takes a trailing comma or colon as part of the name.
    """
    return _of_rule(context, "dead-import")


@rule("dead-command", "error")
def dead_command(context: Context) -> Iterator[Finding]:
    """A make, npm, pnpm, yarn, bun, just or composer command names a script that is not defined.

    The script is looked up in the package that `cd`, `-C`, `--filter` or `--workspace` selects,
    or else in every package that the file applies to. Nothing is run.
    """
    return _of_rule(context, "dead-command")


@rule("stale-symbol", "warning")
def stale_symbol(context: Context) -> Iterator[Finding]:
    """A function, class or variable in a code span was once defined in the code and is gone.

    Names that the code never defined, such as a library's, are left alone. Write the new name, or
    remove the sentence.
    """
    return stale_symbols(context)
