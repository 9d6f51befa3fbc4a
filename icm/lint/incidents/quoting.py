"""A rule in a finding's words: quoted, and with the address of its incident."""

from icm.context.model import Context
from icm.rules.rulebook import Governing

_MOST_CHARACTERS = 200


def quoted(text: str) -> str:
    if len(text) > _MOST_CHARACTERS:
        text = text[:_MOST_CHARACTERS].rpartition(" ")[0] + "…"
    return f"“{text}”"


def with_reasons(context: Context, rule: Governing) -> str:
    """The rule quoted, and what it cites."""
    parts = [quoted(rule.text)]
    for label, refs in ("incident", rule.incidents), ("decision", rule.decisions):
        for ref in refs:
            address = address_of(context, ref)
            parts.append(
                f"({label}: {ref}, {address})" if address not in ("", ref) else f"({label}: {ref})"
            )
    return " ".join(parts)


def address_of(context: Context, ref: str) -> str:
    """Where a browser opens a cited REF, or "" if the repository does not say."""
    from icm.errors import IcmError
    from icm.text.refs import classify_ref

    kind, jira = classify_ref(ref), context.settings.jira.url
    if kind == "url":
        return ref
    if kind == "key":
        return f"{jira.rstrip('/')}/browse/{ref}" if jira else ""
    if kind not in ("issue", "commit"):
        return ""
    from icm.trackers.github.remote import find_repository

    try:
        host, repository = find_repository(context.snapshot.root)
    except IcmError:
        return ""
    if kind == "commit":
        return f"https://{host.name}/{repository}/commit/{ref}"
    other, _, number = ref.rpartition("#")
    return f"https://{host.name}/{other or repository}/issues/{number}"
