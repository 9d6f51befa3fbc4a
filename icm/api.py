"""The Python API. The commands and the language server go through it.

Each method imports what it needs, so that no command pays for another's libraries.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from threading import RLock

from icm.errors import IcmError
from icm.lint.options import Options
from icm.repository.open import commit_tree, find_root, index_tree, work_tree
from icm.repository.snapshot import Snapshot
from icm.repository.typed import typed_path

TYPE_CHECKING = False  # importing typing would cost the hook a tenth of its time
if TYPE_CHECKING:
    from icm.bundle.model import Bundle, Step
    from icm.bundle.search.facts import Match
    from icm.context.model import Context
    from icm.edit.cite import Cited
    from icm.edit.memory import NewFact
    from icm.edit.rules import NewRule
    from icm.lint.incidents.why import Reason
    from icm.lint.report import Report
    from icm.map.model import ContextMap
    from icm.plan.posting import Problem
    from icm.rules.audit.model import Audit
    from icm.rules.rulebook import Governing
    from icm.settings import Settings
    from icm.settings.triage import Coder
    from icm.setup.init import Setup
    from icm.suggest.model import Applied, SuggestedCoupling, Suggestions
    from icm.trackers.thread import Comment, Thread

__all__ = ["IcmError", "Workspace"]

Typed = str | os.PathLike[str]
Paths = Typed | Iterable[Typed]

# A new index line can itself hold a path that has moved, and a new import can need another.
_MOST_FIX_ROUNDS = 3


class Workspace:
    """The context of the repository that holds the folder `root`.

    Relative paths are read from `root`, or else from the repository's top. Each call sees the disk
    as it is then, unless `watched` says that the caller will `refresh` when a file changes.
    Threads may share a workspace: its calls take turns.
    """

    def __init__(self, root: Typed, *, cached: bool = True, watched: bool = False) -> None:
        self._start = os.path.realpath(root)
        if not os.path.isdir(self._start):
            raise IcmError(f"{root} is not a folder", "give a folder of the repository")
        self._cached = cached
        self._watched = watched
        self._turn = RLock()
        self._buffers: dict[str, bytes] = {}
        self._disk: Snapshot | None = None
        self._context: Context | None = None

    def set_buffer(self, path: Typed, text: str | None) -> None:
        """Read `text` in place of that file, until it is set to None. It is never stored."""
        with self._turn:
            real = self.path(path)
            self._context = None
            if text is None:
                self._buffers.pop(real, None)
            else:
                self._buffers[real] = text.encode(errors="replace")

    def refresh(self) -> None:
        """Read the disk again on the next call."""
        with self._turn:
            self._disk = self._context = None

    def path(self, path: Typed) -> str:
        """A path as findings give it: from the repository's top, with symlinks followed."""
        with self._turn:
            return typed_path(self._on_disk(), path, self._start)

    def context(self) -> Context:
        """The compiled context, unsaved buffers included."""
        from icm.context.compile import compile_context

        with self._turn:
            if self._context is None or not self._watched:
                self._context = compile_context(self._work_tree())
            return self._context

    def settings(self) -> Settings:
        from icm.settings import load_settings

        with self._turn:
            return load_settings(self._work_tree().read)

    def lint(
        self,
        paths: Paths = (),
        *,
        staged: bool = False,
        base: str | None = None,
        head: str | None = None,
        strict: bool = False,
        hints: bool = True,
        online: bool = False,
        fix: bool = False,
    ) -> Report:
        """All findings, or those that the index or the branch since `base` brings in.

        `head` is a commit to read in place of the work tree.
        """
        options = Options()
        options.paths = _listed(paths)
        options.staged, options.base, options.strict = staged, base, strict
        options.hide_hints, options.online, options.fix = not hints, online, fix
        options.no_cache = not self._cached
        with self._turn:
            if head is None:
                return self.report(self.snapshot_to_lint(options), options)
            if (git := find_root(self._start)[1]) is None:
                raise IcmError("`head` needs a git repository", "lint the folder without it")
            return self.report(commit_tree(git, head, cached=self._cached), options)

    def snapshot_to_lint(self, options: Options) -> Snapshot:
        """The first half of `lint`: the command may find its answer in the cache by this alone."""
        if not options.staged:
            return self._work_tree()
        if (git := find_root(self._start)[1]) is None:
            raise IcmError("--staged needs a git repository", "run `icm lint` without it")
        if options.pushed:
            return commit_tree(git, options.pushed[1], cached=self._cached)
        return index_tree(git, cached=self._cached)

    def report(self, snapshot: Snapshot, options: Options) -> Report:
        """The second half of `lint`."""
        if not (options.staged or options.base):  # a change is judged by its base alone
            snapshot.history.read_ahead()  # on another core, while the checks are imported
        from icm.lint.run import run

        with self._turn:
            wanted = self._paths(snapshot, options.paths)
            report = run(snapshot, options, wanted)
            if options.fix:
                report = self._fixed(report, options, wanted)
            if options.online and options.base and report.change:
                from icm.plan.comparing import compare_plans

                report.plans, notes = compare_plans(report.change)
                report.notes += notes
            return report

    def bundle(
        self,
        issue: str | None = None,
        *,
        issue_file: str | None = None,
        thread: Thread | None = None,
        paths: Paths = (),
        step: Step = "resolve",
        agent: str | None = None,
        budget: int | None = None,
        lean: bool = False,
    ) -> Bundle:
        """The context that one task needs. For a pull request, that is its base's."""
        from icm.bundle.build import build_bundle
        from icm.context.compile import compile_context
        from icm.repository.members import Members
        from icm.trackers.sources import load_task

        with self._turn:
            context = self.context()
            snapshot = context.snapshot
            if issue or issue_file:
                file = issue_file if issue_file in (None, "-") else self._location(issue_file)
                task = load_task(issue, file, snapshot, context.settings)
                thread = task.thread
                if task.snapshot is not snapshot:  # a pull request's base
                    context = compile_context(task.snapshot)
            given, absent = list(thread.paths if thread else ()), []
            for path in self._paths(snapshot, paths):
                if snapshot.resolve(path) is not None:
                    given.append(path)
                elif found := Members([path]).files(snapshot):
                    given += found
                else:
                    absent.append(f"{path} is not in the repository; taking it as a path to create")
                    given.append(path)
            made = build_bundle(
                context, thread, step=step, paths=given, agent=agent, budget=budget, lean=lean
            )
        made.warnings[:0] = absent
        return made

    def map(self, path: Typed | None = None, *, agent: str | None = None) -> ContextMap:
        """What each layer costs and where it applies."""
        from icm.agents.registry import check_agent
        from icm.map.build import build_map

        check_agent(agent)
        with self._turn:
            context = self.context()
            real = None if path is None else typed_path(context.snapshot, path, self._start)
            context_map = build_map(context, real, agent)
            context.snapshot.save()
        return context_map

    def why(self, path: Typed, line: int) -> Reason:
        """The incident of the rule on that line, and the commit that brought it in."""
        from icm.lint.incidents.why import explain_rule

        with self._turn:
            context = self.context()
            return explain_rule(context, typed_path(context.snapshot, path, self._start), line)

    def suggest(self) -> Suggestions:
        """The couplings that the history shows and no rule names."""
        from icm.context.compile import compile_context

        with self._turn:
            snapshot = self._work_tree()
            snapshot.history.start()  # git reads on another core while the context is compiled
            from icm.suggest.find import suggest

            found = suggest(compile_context(snapshot))
            snapshot.save()
        return found

    def search_facts(self, words: str) -> list[Match]:
        """The facts that have those words, best first."""
        from icm.bundle.search.facts import search_facts

        with self._turn:
            return search_facts(self.context(), words)

    def check_plan(self, text: str) -> list[Problem]:
        from icm.plan.posting import check_plan

        with self._turn:
            return check_plan(text, self.context())

    def post_plan(self, issue: str, text: str) -> tuple[Comment, bool]:
        """The plan's comment on that issue or card, and whether it is new there."""
        from icm.plan.posting import plan_comment, publish_plan
        from icm.trackers.issues import Trackers

        target = Trackers(self._on_disk().root, self.settings()).open(issue)
        return publish_plan(plan_comment(text), target)

    def rules(self, paths: Paths = (), *, base: str | None = None) -> list[Governing]:
        """The rules and facts that govern those paths, or what changed since `base`, or all."""
        from icm.lint.changes.sides import compile_change
        from icm.repository.members import Members
        from icm.rules.chains import governing_with_chains
        from icm.rules.read import read_rulebook

        with self._turn:
            options = Options()
            options.base, options.no_cache = base, not self._cached
            change = compile_change(self._work_tree(), options, []) if base else None
            context = change.after if change else self.context()
            rulebook, given = read_rulebook(context), self._paths(context.snapshot, paths)
            if not given and not change:
                return rulebook.entries
            files = [file for p in given for file in Members([p]).files(context.snapshot) or [p]]
            # A barred path need not exist, so a folder's files may not lead to its rule.
            barred = (path for r in rulebook.entries for ban in r.barred for path in ban.paths)
            files += Members(given).among(barred)
            return governing_with_chains(rulebook, [*files, *change.paths] if change else files)

    def audit_rules(self, places: Paths = (), *, commits: int = 500, online: bool = False) -> Audit:
        """Try all rules, or those at each `FILE` or `FILE:LINE`, on the code and the history."""
        from icm.lint.incidents.audit import audit_rules, split_place

        with self._turn:
            context = self.context()
            wanted = [
                (typed_path(context.snapshot, path, self._start), line)
                for path, line in map(split_place, _listed(places))
            ]
            audit = audit_rules(context, wanted, commits, online=online)
            context.snapshot.save()
        return audit

    def add_rule(
        self,
        text: str,
        incident: str | int,
        paths: Paths = (),
        *,
        together: bool = False,
        when: Paths = (),
        also: Paths = (),
        added: bool = False,
        forbid: Iterable[str] = (),
        forbid_patterns: Iterable[str] = (),
        forbid_paths: Paths = (),
        forbid_edits: Paths = (),
        forbid_commands: Iterable[str] = (),
        unless: Iterable[str] = (),
        ask: bool = False,
        excepted: Paths = (),
        until: str | None = None,
        is_decision: bool = False,
        layer: Typed | None = None,
    ) -> NewRule:
        """Write a rule into the narrowest layer that covers its paths."""
        from icm.edit.directives import Demands
        from icm.edit.rules import add_rule

        with self._editing() as context:
            snapshot = context.snapshot
            ref = self._incident(snapshot, incident)
            demands = Demands(
                paths=self._paths(snapshot, paths),
                together=together,
                when=self._paths(snapshot, when),
                also=self._paths(snapshot, also),
                added=added,
                forbid=_listed(forbid),
                forbid_patterns=_listed(forbid_patterns),
                forbid_paths=self._paths(snapshot, forbid_paths),
                forbid_edits=self._paths(snapshot, forbid_edits),
                forbid_commands=_listed(forbid_commands),
                unless=_listed(unless),
                ask=ask,
                excepted=self._paths(snapshot, excepted),
                until=until,
            )
            chosen = typed_path(snapshot, layer, self._start) if layer else None
            return add_rule(context, text, ref, demands, is_decision=is_decision, layer=chosen)

    def apply_suggestions(
        self,
        ids: Iterable[str],
        incidents: Mapping[str, str] | None = None,
        *,
        is_decision: bool = False,
    ) -> Applied:
        """Write those suggestions. `incidents`, by id, replaces what history gives a coupling."""
        from icm.context.compile import compile_context
        from icm.suggest.apply import apply

        def read_context() -> Context:
            self.refresh()
            return compile_context(self._on_disk())

        def incident_of(coupling: SuggestedCoupling) -> str:
            if not (typed := (incidents or {}).get(coupling.id) or coupling.incident):
                raise IcmError(
                    f"history shows no incident behind {coupling.id}, and a rule needs one",
                    "give it with --incident REF; add --decision if no incident caused the rule",
                )
            return self._incident(self._on_disk(), typed)

        with self._writing():
            return apply(read_context, _listed(ids), incident_of, is_decision=is_decision)

    def cite(
        self, incident: str | int, *, base: str | None = None, is_decision: bool = False
    ) -> Cited:
        """Cite an incident on the uncited rules that this change adds."""
        from icm.edit.cite import cite_new_rules

        with self._editing() as context:
            ref = self._incident(context.snapshot, incident)
            return cite_new_rules(context, ref, base, is_decision=is_decision)

    def add_fact(
        self,
        title: str,
        hook: str,
        body: str = "",
        *,
        incident: str | int | None = None,
        paths: Paths = (),
    ) -> NewFact:
        """Write a fact and list it. `incident` and `paths` tie it to its rule and files."""
        from icm.edit.memory import add_fact

        with self._editing() as context:
            ref = self._incident(context.snapshot, incident) if incident is not None else None
            return add_fact(context, title, hook, body, ref, self._paths(context.snapshot, paths))

    def init(
        self,
        *,
        source: str | None = None,
        wheel: bool = False,
        bot: bool = False,
        coder: Coder | None = None,
        agent_hooks: bool = False,
        user_hooks: bool = False,
    ) -> Setup:
        """Add what is missing of the commit hook, the CI check, a memory index and skills."""
        from icm.setup.agent_hooks import add_agent_hooks
        from icm.setup.budgets import grant_budgets
        from icm.setup.ci_version import older_installs
        from icm.setup.init import bridge_agents, set_up
        from icm.setup.install import find_source
        from icm.setup.next_steps import next_steps, state_of

        with self._turn:
            with self._editing() as context:
                origin = find_source(source)
                setup = set_up(context, origin, bot=bot, wheel=wheel, coder=coder)
                setup.notes += older_installs(context.snapshot, origin)
                add_agent_hooks(context, setup, add=agent_hooks, for_user=user_hooks)
            for _ in range(_MOST_FIX_ROUNDS):
                with self._editing() as context:
                    if not bridge_agents(context, setup):
                        break
            with self._editing() as context:
                grant_budgets(context, setup)
            report = self.lint(hints=False)
        setup.found, setup.next_steps = state_of(report), next_steps(report)
        return setup

    def _on_disk(self) -> Snapshot:
        if self._disk is None or not self._watched:
            self._disk = work_tree(self._start, cached=self._cached)
        return self._disk

    def _work_tree(self) -> Snapshot:
        disk = self._on_disk()
        seen = {
            path: content
            for path, content in self._buffers.items()
            if path in disk.files or not disk.is_ignored(path)
        }
        return disk.edited(seen) if seen else disk

    def _paths(self, snapshot: Snapshot, typed: Paths) -> list[str]:
        return list(
            dict.fromkeys(typed_path(snapshot, path, self._start) for path in _listed(typed))
        )

    def _location(self, path: str) -> str:
        return path if os.getcwd() == self._start else os.path.join(self._start, path)

    def _incident(self, snapshot: Snapshot, typed: str | int) -> str:
        from icm.edit.incident import incident_ref

        return incident_ref(str(typed), snapshot, self._start)

    @contextmanager
    def _editing(self) -> Iterator[Context]:
        """The context on disk, which nothing else of icm's changes until the block ends."""
        from icm.context.compile import compile_context

        with self._writing():
            yield compile_context(self._on_disk())

    @contextmanager
    def _writing(self) -> Iterator[None]:
        from icm.edit.editing import locked

        with self._turn, locked(self._start):
            if self._buffers:
                raise IcmError(f"{min(self._buffers)} has unsaved text", "save it first")
            self.refresh()
            try:
                yield
            finally:
                self.refresh()

    def _fixed(self, report: Report, options: Options, wanted: list[str]) -> Report:
        from icm.edit.editing import save
        from icm.edit.fixes import plan_fixes
        from icm.lint.run import run

        notes = []
        with self._writing():
            for _ in range(_MOST_FIX_ROUNDS):
                snapshot = report.context.snapshot
                fixes = plan_fixes(snapshot, report.findings)
                notes += fixes.notes
                if not fixes.contents:
                    break
                save(snapshot, fixes.contents)
                notes += [f"fixed {count} in {path}" for path, count in fixes.counts.items()]
                if not snapshot.on_disk:
                    notes.append("the fixes are in the work tree; review and stage them")
                    break
                report = run(work_tree(self._start, cached=self._cached), options, wanted)
        report.notes += dict.fromkeys(notes)
        return report


def _listed(given: Paths) -> list[str]:
    """One string is one item, not a list of letters."""
    return [os.fspath(one) for one in ([given] if isinstance(given, str | os.PathLike) else given)]
