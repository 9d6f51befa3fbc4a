"""Which rules a change leaves without an incident. `icm lint` and `icm cite` both ask here."""

from collections import Counter
from collections.abc import Iterator

from icm.context.document import Citation, Rule
from icm.context.model import Context, ContextFile
from icm.lint.changes.change import Change
from icm.lint.changes.rewording import Placed


def accepted(context: Context, citations: list[Citation]) -> list[Citation]:
    """The citations that justify a rule: incidents, and decisions if the settings accept them."""
    return [
        citation
        for citation in citations
        if citation.kind != "none"
        and (context.settings.accept_decisions or not citation.is_decision)
    ]


def is_justified(context: Context, rule: Rule) -> bool:
    return bool(accepted(context, rule.citations + rule.inherited))


def needs_citation(file: ContextFile) -> bool:
    """Whether a file's rules are the team's to cite: it is neither private nor borrowed."""
    return not (file.is_private or file.is_borrowed)


def placeholder_of(rule: Rule) -> Citation | None:
    """A citation that names nothing, such as `TODO`."""
    return next((citation for citation in rule.citations if citation.kind == "none"), None)


def newly_uncited(change: Change) -> Iterator[Placed]:
    """New rules with no citation, and old ones that lost theirs or gained a placeholder.

    A citation that was already on a heading does not cover a rule added below it.
    """
    after = change.after
    written, old_counts = _citations(after), list(map(_citations, change.before))
    fresh = {ref for ref in written if all(written[ref] > old[ref] for old in old_counts)}
    for file in after.of_kind("layer"):
        for rule in file.rules:
            if not needs_citation(file) or accepted(after, rule.citations):
                continue
            inherited = accepted(after, rule.inherited)
            earlier = _predecessors(change, rule)
            if placeholder_of(rule):
                is_uncited = not any(map(placeholder_of, earlier))
            elif earlier:
                is_uncited = not inherited and all(is_justified(after, old) for old in earlier)
            else:
                is_uncited = not any(citation.ref in fresh for citation in inherited)
            if is_uncited:
                yield Placed(file, rule)


def newly_covered(change: Change) -> Iterator[tuple[str, Citation, int]]:
    """Each citation on a heading or lead-in that now covers old, uncited rules, and how many."""
    for file in change.after.of_kind("layer"):
        covered: dict[tuple[int, int], list[Citation]] = {}
        for rule in file.rules:
            earlier = _predecessors(change, rule)
            if earlier and not any(old.cited or old.decisions for old in earlier):
                inherited = [citation for citation in rule.inherited if citation.kind != "none"]
                if inherited and not rule.citations:
                    nearest = max(inherited, key=lambda citation: citation.line)
                    covered.setdefault((nearest.line, nearest.column), []).append(nearest)
        yield from ((file.path, uses[0], len(uses)) for uses in covered.values())


def _citations(context: Context) -> Counter[str]:
    return Counter(c.ref for file in context.files.values() for c in file.document.citations)


def _predecessors(change: Change, rule: Rule) -> list[Rule]:
    found = (matcher.predecessor(rule) for matcher in change.matchers)
    return [placed.rule for placed in found if placed]
