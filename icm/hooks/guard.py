"""Whether a tool may run. Most calls are cleared here, without the modules that judge in full."""

from icm.hooks.briefing import Briefing
from icm.hooks.conversation import Conversation
from icm.hooks.event import Answer, Event
from icm.hooks.visits import Visit
from icm.repository.members import Members
from icm.rules.rulebook import Governing, PathBan, Rulebook

_MOST_RULES = 5
_ADVICE = "Do it as the rule says. If the rule should not apply here, stop and ask the user."


def guard(event: Event, visit: Visit, briefing: Briefing, conversation: Conversation) -> Answer:
    """A refusal, a question for the person, or nothing."""
    rulebook = briefing.rulebook
    if visit.edits:
        reasons = _barred_paths(visit, rulebook) or _forbidden_text(visit, rulebook, conversation)
        if reasons:
            return Answer(_worded(visit, briefing, "icm refused this edit.", reasons, _ADVICE))
    if any(ban.may_be_in(event.command) for rule in rulebook.entries for ban in rule.commands):
        return _guard_command(event, visit, briefing)
    return Answer()


def _guard_command(event: Event, visit: Visit, briefing: Briefing) -> Answer:
    from icm.rules.commands import forbidden_commands

    broken = forbidden_commands(briefing.rulebook, event.command, powershell=event.is_powershell)
    if not broken:
        return Answer()
    refused = [each for each in broken if not each.ban.asks]
    reasons = {rule: f"It runs {ban.in_words}" for rule, ban in refused or broken}
    opening, advice = "icm refused this command.", _ADVICE
    asks = event.can_ask and not refused
    if asks:
        opening, advice = "icm: this command needs a person's yes.", ""
    elif not refused:
        advice = "It needs a person's yes: stop, and ask the user to run it."
    return Answer(_worded(visit, briefing, opening, reasons, advice), asks)


def _barred_paths(visit: Visit, rulebook: Rulebook) -> dict[Governing, str]:
    reasons = {}
    for path, edit in visit.edits:
        barring = rulebook.barring(path)
        if visit.ignores_case:  # a barred file need not exist, so the disk cannot spell it
            bans = ((rule, ban) for rule in rulebook.entries for ban in rule.barred)
            barring += [(r, ban) for r, ban in bans if path != r.path and _in_any_case(ban, path)]
        for rule, ban in barring:
            if ban.only_tools or not edit.is_removed:
                reasons[rule] = f"It changes `{path}`, which {ban.in_words}"
    return reasons


def _in_any_case(ban: PathBan, path: str) -> bool:
    paths, excepted = (Members(map(str.lower, each)) for each in (ban.paths, ban.excepted))
    return PathBan(paths, excepted).applies_to(path.lower())


def _forbidden_text(
    visit: Visit, rulebook: Rulebook, conversation: Conversation
) -> dict[Governing, str]:
    if not any(ban.paths.among(visit.edited) for _, ban in rulebook.bans):
        return {}
    from icm.hooks.edits import proposal_of

    edit = proposal_of(visit.root, visit.edits)
    if not edit.holds_any(ban for _, ban in rulebook.bans):
        return {}
    from icm.rules.delta import TextDelta
    from icm.rules.judge import forbidden_text, judge

    added = forbidden_text(judge(rulebook, TextDelta(edit.old, edit.new)))
    if not added:
        return {}
    from icm.hooks.refusal import beyond_the_commit

    if turn := conversation.load_turn(visit.root):
        rulebook = rulebook.since(turn.rulebook)
    return {
        rule: f"In `{match.path}`, it adds {ban.in_words} (to move an old line, remove it first)"
        for rule, ban, match in beyond_the_commit(visit.root, rulebook, edit, added)
    }


def _worded(
    visit: Visit, briefing: Briefing, opening: str, reasons: dict[Governing, str], advice: str
) -> str:
    """The message with its secrets masked. The audit shows how often each rule has spoken."""
    from icm.rules.refusals import count_refusals
    from icm.text.secrets import mask_secrets

    count_refusals(visit.root, [rule.text for rule in reasons])
    lines = [f"{why}, against this rule: {briefing.quote(rule)}" for rule, why in reasons.items()]
    return mask_secrets("\n".join([opening, *lines[:_MOST_RULES], advice]).strip())
