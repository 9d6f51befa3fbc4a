"""Every rule has an incident behind it."""

from collections import Counter
from collections.abc import Iterator

from icm.context.document import Rule
from icm.context.model import Context, ContextFile
from icm.lint.changes.change import Change
from icm.lint.check import check
from icm.lint.finding import Finding


def _newly_uncited(change: Change) -> Iterator[Finding]:
    """A citation that was already on a heading does not cover a rule added below it."""
    written, old_citations = _citations(change.after), list(map(_citations, change.before))
    fresh = {ref for ref in written if all(written[ref] > old[ref] for old in old_citations)}
    for file in change.after.of_kind("layer"):
        for rule in file.rules:
            if rule.citations or file.is_private:
                continue
            earlier = [found[1] for s in change.successions if (found := s.predecessor(rule))]
            if earlier:
                is_uncited = not rule.cited and all(old.cited for old in earlier)
            else:
                is_uncited = not any(c.kind != "none" and c.ref in fresh for c in rule.inherited)
            if is_uncited:
                finding = uncited(file, rule)
                if rule.cited:
                    finding.message = "this rule is new, and its section's incident is older"
                yield finding


def _citations(context: Context) -> Counter[str]:
    return Counter(c.ref for file in context.files.values() for c in file.document.citations)


def uncited(file: ContextFile, written: Rule) -> Finding:
    return Finding(
        path=file.path,
        message="this rule cites no incident",
        help="add `(incident: REF)`, where REF is an issue, tracker key, URL, commit or file",
        subject=written.text,
    ).on(written)


@check("missing-incident", "warning", in_change=_newly_uncited)
def missing_incident(context: Context) -> Iterator[Finding]:
    """A rule does not say which incident it came from.

    A rule with no incident is an opinion, and nobody can tell when it is safe to remove. Write
    `(incident: #123)` after it, or on a heading for its whole section. `icm why FILE:LINE` looks
    for the incident of an old rule, and `icm cite REF` stamps the new ones.
    """
    for file in context.of_kind("layer"):
        if not file.is_private:
            # A broken citation has a finding of its own.
            yield from (uncited(file, r) for r in file.rules if not (r.cited or r.citations))
