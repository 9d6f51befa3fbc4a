"""Versions that the manifests have left behind."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.versions import stale_versions


@check("stale-version", "warning", reads_history=True)
def stale_version(context: Context) -> Iterator[Finding]:
    """A short stack line, such as "Go 1.20+", gives a version below the manifest's floor.

    The agent then writes for a language or a library that the project has left. Versions in
    sentences are left alone.
    """
    return stale_versions(context)
