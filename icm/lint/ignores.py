"""`<!-- icm: ignore -->` comments, and what they silence."""

from icm.context.document import Directive
from icm.context.model import Context
from icm.lint.finding import Finding

_DOUBT = "doubtful-reference"


class Ignores:
    """The ignores of one context, and which of them have silenced a finding so far."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.settled: set[str] = set()
        """The checks that have run, and would find the same in any other clone or mode."""
        self._used: set[int] = set()
        self._by_line: dict[tuple[str, int], list[Directive]] = {}
        for file in context.files.values():
            for directive in file.document.directives:
                lines = range(directive.first_line, directive.last_line + 1)
                for line in {"ignore": lines, "ignore-file": [0]}.get(directive.action, ()):
                    self._by_line.setdefault((file.path, line), []).append(directive)

    def silences(self, finding: Finding) -> bool:
        for line in (finding.line, 0):
            for directive in self._by_line.get((finding.path, line), ()):
                named = directive.arguments or [finding.rule]
                # With more or less history, the same dead reference is an error or only a hint.
                is_about_dead = any(name.startswith("dead-") for name in named)
                if finding.rule in named or (is_about_dead and finding.rule == _DOUBT):
                    self._used.add(id(directive))
                    return True
        return False

    def is_used(self, directive: Directive) -> bool:
        return id(directive) in self._used
