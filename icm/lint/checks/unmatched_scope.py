"""Globs that match nothing."""

from collections.abc import Iterator

from icm.context.model import Context, Mount
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.loading.rule_files import rule_files
from icm.repository.globs import expand_braces


@check("unmatched-scope", "warning", reads_history=True)
def unmatched_scope(context: Context) -> Iterator[Finding]:
    """None of a rule file's globs matches a file, so the rule never loads.

    It is a warning if history shows files that the globs matched, as when a folder was renamed, and
    otherwise a hint, since the files may be yet to come. One glob of several that matches nothing
    is not reported.
    """
    for file, mount in rule_files(context):
        if mount.globs and not _matches_a_file(context, mount):
            assert file.document.frontmatter
            key = context.profiles[mount.family].scope_key
            written = ", ".join(file.document.values(key))[:200]
            yield Finding(
                path=file.path,
                line=file.document.frontmatter.lines.get(key, 1),
                message=f"no file matches `{written}`, so this rule never loads",
                help="correct the glob, or remove the rule",
                is_proved=any(map(context.snapshot.history.removed_matching, mount.globs)),
            )


def _matches_a_file(context: Context, mount: Mount) -> bool:
    """Whether a glob may match. One past the limits, or misread, is bad-frontmatter's."""
    snapshot = context.snapshot
    for glob in mount.globs:
        if expand_braces(glob) is None or snapshot.first_match(glob):
            return True
        if snapshot.is_ignored(glob.replace("**/", "").replace("*", "x")):
            return True
    return bool(mount.trigger and any(mount.trigger.files(snapshot)))
