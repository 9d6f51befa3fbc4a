"""What enters a bundle by subject: facts, skills, and rule files that describe when they apply."""

from collections.abc import Iterator

from icm.bundle.excerpts import Bearing
from icm.bundle.layers import file_piece
from icm.bundle.model import Piece, Rank
from icm.bundle.scope.infer import Scope, incident_key
from icm.bundle.subjects import Fit, Note, fitting_notes
from icm.context.model import Context, ContextFile, Mount
from icm.context.rulebook import read_facts_with_paths
from icm.repository import paths

# By rank, how many facts may come before one. A root rule is in every bundle, so its fact says
# little of this task.
_MOST_FACTS = {Rank.RULE: 40, Rank.LIKELY: 8, Rank.POSSIBLE: 3}
MOST_SKILLS = 2
_FACT_FIT = 1.0
_SKILL_FIT = 1.4
_UNRELATED = "its subject does not come up"


def memory_pieces(context: Context, scope: Scope, rules: list[Bearing]) -> Iterator[Piece]:
    """`rules` are sent, and bring the facts of their incidents."""
    for index in context.of_kind("index"):
        if not index.is_private:
            yield file_piece(index, Rank.INDEX, "the memory index", -len(index.folder))
    entries = {fact.path: fact.entry for fact in context.facts}
    facts = [file for file in context.of_kind("memory") if not file.is_private]

    def note(fact: ContextFile) -> Note:
        entry = entries.get(fact.path)
        listing = f"{entry.title}. {entry.hook}" if entry else paths.name(fact.path)
        return Note(f"{listing}. {fact.document.field('description')}", fact.document.body)

    fits = _fits(scope, list(map(note, facts)), _FACT_FIT)
    claims = {at: [(Rank.LIKELY, _shares_words(fit))] for at, fit in fits.items()}
    for at, rank, reason in _ties(context, facts, scope, rules):
        claims.setdefault(at, []).insert(0, (rank, reason))
    verdicts = {at: min(each, key=lambda claim: claim[0]) for at, each in claims.items()}
    worths = {at: (fits[at].score if at in fits else 0) + 2 * len(claims[at]) for at in claims}
    ranked = sorted(claims, key=lambda at: (verdicts[at][0], -worths[at], at))
    crowded_out = {at for place, at in enumerate(ranked) if place >= _MOST_FACTS[verdicts[at][0]]}
    for at, fact in enumerate(facts):
        if at in crowded_out:
            yield file_piece(fact, Rank.UNLISTED, "other facts fit better")
        elif at in verdicts:
            # A fact is longer than a rule, so the rules get their room first.
            rank, reason = verdicts[at]
            yield file_piece(
                fact, rank, reason, worths[at] if rank is Rank.LIKELY else -1 / worths[at]
            )
        else:
            yield file_piece(fact, Rank.UNLISTED, _UNRELATED)


def _ties(
    context: Context, facts: list[ContextFile], scope: Scope, rules: list[Bearing]
) -> Iterator[tuple[int, Rank, str]]:
    """By position, the facts that their paths or their incidents tie to the task."""
    governs = {fact.path: fact.governs for fact in read_facts_with_paths(context)}
    cited = {
        incident_key(ref): each.is_particular
        for each in sorted(rules, key=lambda each: each.is_particular)
        for ref in each.rule.incidents
    }
    for at, fact in enumerate(facts):
        incidents = fact.document.values("incident")
        if incident := scope.incident_among(incidents):
            yield at, Rank.RULE, f"is about incident {incident}"
        if fact.path in governs and (
            path := scope.first_governed(governs[fact.path], inside_folders=True)
        ):
            yield at, Rank.RULE, f"is about {path}, which is in scope"
        keys = [incident_key(ref) for ref in incidents]
        if any(map(cited.get, [*keys, incident_key(fact.path)])):
            yield at, Rank.LIKELY, "tells the incident of a rule that governs the scope"
        elif not cited.keys().isdisjoint(keys):
            yield at, Rank.POSSIBLE, "tells the incident of a rule that governs everything"
    for at, path in _naming_scope(context, facts, scope):
        yield at, Rank.LIKELY, f"names {path}, which is in scope"


def described_pieces(
    context: Context, mounted: list[tuple[ContextFile, Mount]], scope: Scope, agent: str | None
) -> Iterator[Piece]:
    """Skills and on-request rules, one of each name, where their folder is in play."""
    placed = {file.path for file, mount in mounted if not mount.on_request}
    homes = {f.path: m.folder for f, m in mounted if m.on_request and f.path not in placed}
    skills = [file for file in context.of_kind("skill") if not file.is_private]
    skills.sort(key=lambda file: (".claude/" in file.path) != (agent == "claude"))
    homes |= {skill.path: _skill_home(skill.path) for skill in skills}
    in_play = {above for entry in scope.entries for above in paths.ancestors(entry.path)} | {""}
    by_name: dict[str, ContextFile] = {}
    for path, home in homes.items():
        file = context.files[path]
        if home not in in_play:
            yield file_piece(file, Rank.UNLISTED, f"no file in scope is under {home}/")
        elif (first := by_name.setdefault(_name(file), file)) is not file:
            yield file_piece(file, Rank.UNLISTED, f"has the same name as {first.path}")
    notes = [
        Note(name, f"{file.document.field('description')} {file.document.field('when_to_use')}")
        for name, file in by_name.items()
    ]
    fits = _fits(scope, notes, _SKILL_FIT)
    # A skill is long and its description is wide, so a passing mention is not enough.
    central = [at for at, fit in fits.items() if fit.is_central]
    best = sorted(central, key=lambda at: -fits[at].score)[:MOST_SKILLS]
    for at, file in enumerate(by_name.values()):
        if at in best:
            yield file_piece(file, Rank.POSSIBLE, _shares_words(fits[at]))
        else:
            # A layer keeps its pointer; an agent lists its skills for itself.
            yield file_piece(file, Rank.UNRELATED if file.mounts else Rank.UNLISTED, _UNRELATED)


def _fits(scope: Scope, notes: list[Note], enough: float) -> dict[int, Fit]:
    if not (scope.places and notes):
        return {}
    commonplace = scope.places.search.commonplace_terms()
    return fitting_notes(scope.places.wording, notes, enough, commonplace)


def _naming_scope(
    context: Context, facts: list[ContextFile], scope: Scope
) -> Iterator[tuple[int, str]]:
    sure = {entry.path for entry in scope.sure}
    folders = {entry.path for entry in scope.entries if entry.basis in ("given", "planned")} - {""}
    names = {paths.name(path) for path in sure}
    for at, fact in enumerate(facts):
        # Resolving every reference of thousands of facts would be felt.
        near = (r for r in fact.references if not names.isdisjoint(r.target.split("/")))
        for path in filter(None, (context.locator.find(fact, reference) for reference in near)):
            if path in sure or not folders.isdisjoint(paths.ancestors(path)):
                yield at, path
                break


def _skill_home(path: str) -> str:
    """`api/.claude/skills/x/SKILL.md` and `api/skills/x/SKILL.md` serve `api`."""
    segments = path.split("/")[:-2]
    ends = (at for at, name in enumerate(segments) if name.startswith(".") or name == "skills")
    return "/".join(segments[: next(ends, None)])


def _name(file: ContextFile) -> str:
    if file.kind == "skill":
        return file.document.field("name") or paths.name(paths.parent(file.path))
    return paths.name(file.path.removesuffix("/RULE.md")).partition(".")[0]


def _shares_words(fit: Fit) -> str:
    return f"its subject comes up: {fit.words}"
