"""The `paths` in a fact's frontmatter, which say when the fact is recalled."""

import re
from collections.abc import Iterator

from icm.context.document import Claim, Reference
from icm.context.model import Context, ContextFile
from icm.lint.finding import Finding
from icm.lint.references.lookup import Meaning
from icm.lint.references.missing_path import MissingPath
from icm.lint.references.suspect import doubted
from icm.repository.history.history import History
from icm.repository.history.mentions import Writing


class MissingFactPath(MissingPath):
    """A path that is exact and from the root, with no sentence around it to weigh."""

    may_be_short = False

    def by_history(self, history: History, writing: Writing) -> Finding | None:
        return self._about_removal(history, next(self._removed_meanings(history)))

    def by_absence(self, history: History) -> Finding | None:
        if spelled := self.snapshot.other_cases(self.meaning.target):
            return self._about_case(self.meaning.target, spelled[0])
        return doubted(self._about_absence(self.meaning.target))

    def is_proof(self, finding: Finding) -> bool:
        return True


def missing_fact_paths(context: Context, file: ContextFile) -> Iterator[MissingFactPath]:
    frontmatter = file.document.frontmatter
    if file.kind != "memory" or not frontmatter or "paths" not in frontmatter.lines:
        return
    for written in frontmatter.values("paths"):
        path = written.removeprefix("./").strip("/")
        is_anywhere = path in ("", ".") or ("*" in path and "/" not in path)
        if is_anywhere or context.locator.existing(path):
            continue
        for number in range(frontmatter.lines["paths"], frontmatter.end_line):
            whole = rf"(?<![\w./-]){re.escape(written)}(?![\w./-])"
            if found := re.search(whole, file.document.lines[number - 1]):
                place = number, found.start() + 1
                reference = Reference("word", written, path, *place, -1, Claim.PLAIN)
                yield MissingFactPath(context, file, reference, Meaning(path, [path]))
                break
