"""Globs that match nothing."""

from collections.abc import Iterator

from icm.context.model import Context, Mount
from icm.context.scopes import SCOPE_KEYS, written_globs
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.rule_files import rule_files
from icm.repository.globs import expand_braces, fixed_folder


@check("unmatched-scope", "warning")
def unmatched_scope(context: Context) -> Iterator[Finding]:
    """None of a rule file's globs matches a file, so the rule never loads.

    Usually the folder was renamed. One glob of several that matches nothing is not reported.
    """
    for file, mount in rule_files(context):
        if mount.globs and not any(_matches_a_file(context, mount, glob) for glob in mount.globs):
            assert file.document.frontmatter
            written = ", ".join(written_globs(mount.family, file.document))[:200]
            yield Finding(
                path=file.path,
                line=file.document.frontmatter.lines.get(SCOPE_KEYS[mount.family], 1),
                message=f"no file matches `{written}`, so this rule never loads",
                help="correct the glob, or remove the rule",
            )


def _matches_a_file(context: Context, mount: Mount, glob: str) -> bool:
    if expand_braces(glob) is None:
        return True  # bad-frontmatter says so
    if mount.family == "copilot":  # VS Code lets every glob start at any depth
        glob = f"**/{glob}"
    matcher = context.glob(glob)
    if matcher.first(context.locator.below(fixed_folder(glob))):
        return True
    return context.snapshot.is_ignored(glob.replace("**/", "").replace("*", "x"))
