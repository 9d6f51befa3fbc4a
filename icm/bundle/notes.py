"""What enters a bundle by subject: skills, and rule files that describe when they apply."""

from collections.abc import Iterator

from icm.bundle.layers import file_piece
from icm.bundle.model import Piece, Rank
from icm.bundle.scope.infer import Scope
from icm.bundle.subjects import Fit, Note, fitting_notes
from icm.context.model import Context, ContextFile, Mount
from icm.repository import paths

MOST_SKILLS = 2
_SKILL_FIT = 1.4
UNRELATED = "its subject does not come up"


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
    fits = notes_that_fit(scope, notes, _SKILL_FIT)
    # A skill is long and its description is wide, so a passing mention is not enough.
    central = [at for at, fit in fits.items() if fit.is_central]
    best = sorted(central, key=lambda at: -fits[at].score)[:MOST_SKILLS]
    for at, file in enumerate(by_name.values()):
        if at in best:
            yield file_piece(file, Rank.POSSIBLE, fits[at].reason)
        else:
            # A layer keeps its pointer; an agent lists its skills for itself.
            yield file_piece(file, Rank.UNRELATED if file.mounts else Rank.UNLISTED, UNRELATED)


def notes_that_fit(scope: Scope, notes: list[Note], enough: float) -> dict[int, Fit]:
    if not (scope.places and notes):
        return {}
    commonplace = scope.places.search.commonplace_terms()
    return fitting_notes(scope.places.wording, notes, enough, commonplace)


def _skill_home(path: str) -> str:
    """`api/.claude/skills/x/SKILL.md` and `api/skills/x/SKILL.md` serve `api`."""
    segments = path.split("/")[:-2]
    ends = (at for at, name in enumerate(segments) if name.startswith(".") or name == "skills")
    return "/".join(segments[: next(ends, None)])


def _name(file: ContextFile) -> str:
    if file.kind == "skill":
        return file.document.field("name") or paths.name(paths.parent(file.path))
    return paths.name(file.path.removesuffix("/RULE.md")).partition(".")[0]
