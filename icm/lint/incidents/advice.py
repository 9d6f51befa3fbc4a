"""The citation to paste for an uncited rule, when the history or the pull request names one."""

from icm.context.citing import citation, language_of
from icm.context.model import Context
from icm.lint.finding import Finding
from icm.lint.incidents.pull_request import current_pull_request

_MOST_RULES_TRACED = 100


def offer_origins(context: Context, findings: list[Finding], *, for_all: bool) -> None:
    """Tell each old uncited rule the issue that the commit which wrote it names."""
    uncited = [finding for finding in findings if finding.rule == "missing-incident"]
    # Where hardly any rule is cited, nobody is about to read hundreds of suggestions.
    if not uncited or (len(uncited) > _MOST_RULES_TRACED and not for_all):
        return
    from icm.lint.incidents.origin import find_origins

    origins = find_origins(context.snapshot, [(f.path, f.subject) for f in uncited])
    for finding in uncited:
        origin = origins.get((finding.path, finding.subject))
        if origin and origin.likely_incident:
            citation = _citation(context, finding.path, origin.likely_incident)
            finding.help = (
                f"it came in {origin.commit[:7]}; if that was its incident, add `{citation}`"
            )


def offer_pull_request(context: Context, findings: list[Finding]) -> None:
    """Tell each new uncited rule the issue that the pull request closes, or else its number."""
    uncited = [finding for finding in findings if finding.rule == "missing-incident"]
    if uncited and (pull := current_pull_request()):
        ref = f"#{pull.closes[0] if pull.closes else pull.number}"
        for finding in uncited:
            citation = _citation(context, finding.path, ref)
            finding.help = f"add `{citation}` to the rule, or run `icm cite '{ref}' --base BASE`"


def _citation(context: Context, path: str, ref: str) -> str:
    return citation(ref, language_of(context.files[path].document, context))
