"""The moves and removals to offer, and carrying out those that were accepted."""

import re
from collections.abc import Collection, Iterator

from icm.cache import digest
from icm.context.model import Context, ContextFile
from icm.context.names import TOPIC_FOLDERS
from icm.context.outline import Span, holds
from icm.context.tokens import count_each
from icm.edit.editing import as_diff, save
from icm.edit.review import review
from icm.errors import IcmError
from icm.lint.budgets import can_be_cut, file_finding
from icm.lint.ignores import Ignores
from icm.suggest.model import Applied, LayerOutcome, SuggestedMove, SuggestedRemoval
from icm.suggest.moves.drafting import Drafter
from icm.suggest.moves.plan import Move, Plan, Planner, topic_folder
from icm.suggest.moves.removals import Removal
from icm.text.secrets import mask_secrets

_ID_DIGITS = 4


class MoveFinder:
    """Plans for every layer that is over its budget, the largest excess first."""

    def __init__(self, context: Context) -> None:
        self._context = context
        planner = Planner(context)
        self._plans = [planner.plan(file, budget) for file, budget in self._over_budget()]
        self._ids: dict[int, str] = {}
        for plan in self._plans:
            for removal in plan.removals:
                self._name(removal, "r", plan.file, removal.spans[0], removal.original or "")
            for move in plan.moves:
                self._name(move, "m", plan.file, move.section.span, move.section.title)

    @property
    def ids(self) -> list[str]:
        return list(self._ids.values())

    @property
    def notes(self) -> list[str]:
        return [
            f"{plan.file.path} can have no topic pages: git ignores `{TOPIC_FOLDERS[0]}/` there"
            for plan in self._plans
            if not topic_folder(self._context, plan.file)
        ]

    def find(self) -> tuple[list[SuggestedMove | SuggestedRemoval], list[LayerOutcome]]:
        found: list[SuggestedMove | SuggestedRemoval] = []
        outcomes = []
        for plan in self._plans:
            own: list[SuggestedMove | SuggestedRemoval] = [
                *self._removals(plan),
                *self._moves(plan),
            ]
            found += sorted(own, key=lambda suggestion: -suggestion.tokens)
            file, saved = plan.file, sum(suggestion.tokens for suggestion in own)
            budget = self._context.budget(file) or 0
            outcomes.append(LayerOutcome(file.path, file.tokens, budget, file.tokens - saved))
        return found, outcomes

    def apply(self, ids: Collection[str]) -> Applied:
        """All of them or none: nothing is written if a rule would be lost or changed."""
        context = self._context
        plans = [
            Plan(
                plan.file,
                [move for move in plan.moves if self._ids[id(move)] in ids],
                [removal for removal in plan.removals if self._ids[id(removal)] in ids],
            )
            for plan in self._plans
        ]
        plans = [plan for plan in plans if plan.moves or plan.removals]
        contents = Drafter(context).draft(plans)
        outcome = review(context, contents)
        _check_rules_kept(context, outcome.after)
        diff = as_diff(context.snapshot, contents)
        save(context.snapshot, contents)
        outcomes = [
            LayerOutcome(
                plan.file.path,
                plan.file.tokens,
                context.budget(plan.file) or 0,
                outcome.after.files[plan.file.path].tokens,
            )
            for plan in plans
        ]
        return Applied(list(ids), sorted(contents), diff, outcomes, outcome.notes)

    def _over_budget(self) -> list[tuple[ContextFile, int]]:
        context, ignores = self._context, Ignores(self._context)
        found = []
        for file in context.of_kind("layer"):
            if can_be_cut(context, file) and (finding := file_finding(context, file)):
                finding.rule = "over-budget"
                if context.settings.rules.get(finding.rule) != "off" and not ignores.silences(
                    finding
                ):
                    found.append((file, context.budget(file) or 0))
        return sorted(found, key=lambda pair: pair[1] - pair[0].tokens)

    def _name(
        self, part: Move | Removal, letter: str, file: ContextFile, span: Span, title: str
    ) -> None:
        """An id comes from the text, so that accepting one suggestion gives its id to no other."""
        key = digest(file.path, title, file.document.excerpt(*span))
        while (name := letter + key[:_ID_DIGITS]) in self._ids.values():
            key = digest(key)
        self._ids[id(part)] = name

    def _moves(self, plan: Plan) -> Iterator[SuggestedMove]:
        file, drafter = plan.file, Drafter(self._context)
        for move in plan.moves:
            section, name = move.section, self._ids[id(move)]
            texts = [file.document.excerpt(*section.span), drafter.pointer(file, move)]
            tokens, pointer = count_each(texts)
            yield SuggestedMove(
                id=name,
                path=file.path,
                line=section.headings[-1].line if section.is_whole else section.line,
                end_line=section.end_line,
                section=mask_secrets(section.title),
                place=move.place,
                to=move.to,
                rules=sum(holds(section.span, (rule.line, rule.line)) for rule in file.rules),
                tokens=tokens - pointer,
                command=f"icm suggest --apply {name}",
            )

    def _removals(self, plan: Plan) -> Iterator[SuggestedRemoval]:
        for removal in plan.removals:
            name = self._ids[id(removal)]
            yield SuggestedRemoval(
                id=name,
                path=plan.file.path,
                line=removal.spans[0][0],
                end_line=removal.spans[-1][1],
                passages=len(removal.spans),
                reason=removal.reason,
                original=removal.original,
                adds_import=removal.needs_import,
                tokens=sum(count_each([plan.file.document.excerpt(*s) for s in removal.spans])),
                command=f"icm suggest --apply {name}",
            )


def _check_rules_kept(before: Context, after: Context) -> None:
    old, new = _rules(before), _rules(after)
    for rules, fault in ((old, "would no longer be a rule"), (new, "would become a rule")):
        for said, place in rules.items():
            if said not in old or said not in new:
                raise IcmError(
                    f"nothing was written: the text at {place} {fault}",
                    "leave out the suggestion that holds it, and move that section by hand",
                )


def _rules(context: Context) -> dict[tuple[str, int], str]:
    """Each rule's words, link targets aside, and its number of citations, with where it is."""
    found = {}
    for file in context.of_kind("layer"):
        for rule in file.rules:
            text = rule.text
            links = [r.text for r in file.document.references_in(rule) if r.form == "link"]
            for link in sorted(links, key=len, reverse=True):
                text = re.sub(rf'(?<=[(<"]){re.escape(link)}(?=[)>"\s])', "", text)
            found[text, len(rule.incidents + rule.decisions)] = f"{file.path}:{rule.line}"
    return found
