"""One pass over every reference, shared by the `dead-*` rules."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from icm.context.document import Reference
from icm.context.model import Context, ContextFile
from icm.lint.finding import Finding
from icm.lint.references.anchors import missing_fragment
from icm.lint.references.commands import Commands
from icm.lint.references.evidence import Evidence
from icm.lint.references.messages import about, did_you_mean
from icm.lint.references.named import is_loosely_there
from icm.lint.references.verdicts import Verdicts
from icm.repository.globs import Glob
from icm.repository.words import find_words


@lru_cache(maxsize=4)
def dead_references(context: Context) -> "DeadReferences":
    return DeadReferences(context)


class DeadReferences:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.evidence = Evidence(context)
        self._commands = Commands(self.evidence)
        self._verdicts = Verdicts(self.evidence)
        self._unresolved: dict[str, list[tuple[ContextFile, Reference, bool]]] = defaultdict(list)
        ignored = [Glob(pattern) for pattern in context.settings.ignore_references]
        self.suspicions = [
            finding
            for file in context.files.values()
            for finding in self._in_file(file)
            if not any(glob.matches(finding.reference.strip("/")) for glob in ignored)
        ]
        self._verdicts.save()

    @cached_property
    def findings(self) -> list[Finding]:
        if not any(finding.unless_in_code for finding in self.suspicions):
            return self.suspicions
        return [f for f in self.suspicions if f.unless_in_code not in self.witnesses]

    @cached_property
    def sought(self) -> set[str]:
        """What is looked for in the code: paths that only it could vouch for, and symbols."""
        doubts = {finding.unless_in_code for finding in self.suspicions} - {""}
        return doubts | {symbol.name for _, symbol in self.context.named_symbols}

    @cached_property
    def witnesses(self) -> set[str]:
        """One reading of the code serves both."""
        return find_words(self.context.snapshot, self.sought)

    def count_missing(self, text: str) -> int:
        """Reported or not: a reference that was already missing is not a change's doing."""
        return sum(
            is_certain or not is_loosely_there(self.evidence, file, reference)
            for file, reference, is_certain in self._unresolved.get(text, ())
        )

    def _in_file(self, file: ContextFile) -> Iterator[Finding]:
        references = file.references
        for position, finding in self._verdicts.of(file) if references else ():
            reference = references[position]
            self._unresolved[reference.text].append((file, reference, finding is not None))
            yield from filter(None, [finding])
        for reference in references:
            if reference.form == "command":
                yield from self._command(file, reference)
            elif reference.fragment:
                yield from self._fragment(file, reference)

    def _fragment(self, file: ContextFile, reference: Reference) -> Iterator[Finding]:
        path = self.context.locator.exact(file, reference) if reference.target else file.path
        if path is None or path not in self.context.snapshot.files:
            return
        if lack := missing_fragment(self.context, path, reference):
            self._unresolved[reference.text].append((file, reference, True))
            name = reference.fragment.lstrip("#:")
            if self.evidence.is_meant(file, reference, name):
                finding = about(file, reference, f"`{path}` {lack[0]}", did_you_mean(name, lack[1]))
                finding.rule = "dead-anchor"
                yield finding

    def _command(self, file: ContextFile, reference: Reference) -> Iterator[Finding]:
        if not (lack := self._commands.lacking(file, reference)):
            return
        self._unresolved[reference.text].append((file, reference, True))
        if self.evidence.is_meant(file, reference, lack.name):
            yield about(file, reference, lack.message, did_you_mean(lack.name, lack.known))
