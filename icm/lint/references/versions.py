"""Versions in short stack lines, against the floor that the manifests set."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from icm.context.model import Context, ContextFile
from icm.context.names import is_vendored
from icm.lint.finding import Finding, Related
from icm.repository import paths, roles
from icm.repository.git import decoded
from icm.repository.replay.questions import first_groups


class _Source(NamedTuple):
    """Where a language's or a library's floor is set."""

    manifest: str
    """A file's name, or a regular expression for the paths of a build that has many parts."""
    floor: str
    parts: int = 1
    """How many parts of the version count."""


class _Floor(NamedTuple):
    """The lowest version that one manifest allows."""

    version: str
    place: Related


_NUMBER = r"(\d{1,3}(?:\.\d{1,3}){0,2})"
_AT_LEAST = rf"(?:\^|~=?|>=|==)? ?v?{_NUMBER}"
_JOINING = r"(?:and|with|e|com)\b"
# A number that runs on is a range, or counts something: "Ruby: 2 spaces".
_STATED = re.compile(
    r"(?<![\w./@<-])((?:ASP)?\.NET(?: Core| SDK)?|[A-Za-z][A-Za-z-]*+(?:\.js| CSS)?)"
    rf"(?:[*_`]* ?(?i:version|versão))?[*_`:| (]+(?:v|>= ?|≥ ?|\^)?{_NUMBER}(?:\.x)?\+?+"
    rf"(?![\w.]*\w| ?[-–/] ?\d|, \d|(?<=[ :]\d)[ -](?!{_JOINING})[a-z])"
)
_AS_BOOST_WRITES = re.compile(rf"^- ([\w@/.-]+) (?:\([A-Z_\d]+\) )?- v?{_NUMBER}$")
_JAVA = _Source(
    r"(?:pom\.xml|\.gradle(?:\.kts)?)$",
    r"(?:<(?:java\.version|(?:maven\.compiler\.)?(?:release|source|target))>|JavaVersion\.VERSION_"
    r"|(?:JavaLanguageVersion\.of|jvmToolchain|release\.set)\("
    r"""|(?:Compatibility|release) ?= ?["']?)(?:1[._])?(\d+)""",
)
_DOT_NET = _Source(
    r"\.(?:[cf]sproj|vbproj|props)$|(?:^|/)global\.json$",
    r'(?:[>;]net|"sdk":\s*\{[^{}]*"version": *")(\d+)\.\d(?=[-;<.])',
)
_SOURCES = {
    "go": _Source("go.mod", rf"^go {_NUMBER}", 2),
    "python": _Source("pyproject.toml", rf"""^(?:requires-)?python *= *["']{_AT_LEAST}""", 2),
    "rust": _Source("Cargo.toml", rf'^rust-version *= *"{_NUMBER}', 2),
    "php": _Source("composer.json", rf'"php": *"{_AT_LEAST}', 2),
    "ruby": _Source("Gemfile", rf"""^ruby ["']{_AT_LEAST}""", 2),
    "laravel": _Source("composer.json", rf'"laravel/framework": *"{_AT_LEAST}'),
    "rails": _Source("Gemfile", rf"""^gem ["']rails["'], *["'](?:~> )?{_AT_LEAST}"""),
    "django": _Source("pyproject.toml", rf"""(?i)\bdjango(?: *= *")?{_AT_LEAST}"""),
    **dict.fromkeys(("java", "jdk", "openjdk"), _JAVA),
    **dict.fromkeys((".net", ".netcore", ".netsdk", "asp.netcore", "dotnet"), _DOT_NET),
}
_MOST_OTHER_WORDS = 2


def stale_versions(context: Context) -> Iterator[Finding]:
    for file in context.of_kind("layer"):
        for block in file.document.blocks:
            if block.kind not in ("item", "table", "paragraph") or not file.holds(block.line):
                continue
            for number in range(block.line, block.end_line + 1):
                for stated in _stated_in(file.document.lines[number - 1]):
                    if finding := _judge(context, file, number, stated):
                        yield finding


def _stated_in(line: str) -> list[re.Match[str]]:
    if len(line) >= 200 or not re.search(r"[ v^=]\d", line):
        return []
    if listed := _AS_BOOST_WRITES.match(line):
        return [listed]
    return list(_STATED.finditer(line)) if _is_stack_line(line) else []


def _is_stack_line(line: str) -> bool:
    """Whether a line lists names and versions. In a sentence, an old version is meant."""
    rest = re.sub(r"^[^:|]{0,30}:", "", _STATED.sub("@", line))
    words = rf"(?<![\w.-])(?!{_JOINING})[a-zà-ú]+\b"
    others = re.findall(words, re.sub(r"\([^()@]*\)|@ *[|–—-].*", "", rest))
    return len(others) <= _MOST_OTHER_WORDS and not re.search(rf"{words}[ *`]+@", rest)


def _judge(
    context: Context, file: ContextFile, number: int, stated: re.Match[str]
) -> Finding | None:
    name = re.sub(r"\.?js$| ", "", stated[1].lower())
    is_listed = stated.re is _AS_BOOST_WRITES
    source = _SOURCES.get(name) or _as_a_package(stated[1] if is_listed else name)
    written = _parts(stated[2].removeprefix("1.") if source is _JAVA else stated[2], source)
    groups = _floors(context, file, source)
    floor = min(next(groups), key=lambda f: _parts(f.version, source), default=None)
    if floor is None or written >= _parts(floor.version, source)[: len(written)]:
        return None
    version, place = floor
    # In "UUID v5" the number is not the package's, so the manifest must once have had it.
    is_proved = name in _SOURCES or is_listed or _once_had(context, place.path, source, written)
    # One package of a monorepo may still have that floor, and the line may speak of it.
    others = (_parts(other.version, source) for group in groups for other in group)
    is_proved = is_proved and all(other[: len(written)] != written for other in others)
    return Finding(
        path=file.path,
        line=number,
        column=stated.start(2) + 1,
        message=f"this says {stated[1]} {stated[2]}, and `{place.path}` needs {version}",
        reference=stated[2],
        help="write the new version, or leave it to the manifest",
        related=[place],
        identity=f"{name} {stated[2]}",
        is_proved=is_proved and not _dates_a_feature(file, stated, source),
    )


def _dates_a_feature(file: ContextFile, stated: re.Match[str], source: _Source) -> bool:
    """Whether a version is an aside in brackets, or the file gives the name three or more."""
    is_aside = stated.string[: stated.start()].endswith("(") and stated.string[
        stated.end() :
    ].startswith(")")
    others = re.findall(rf"\b{re.escape(stated[1])} v?{_NUMBER}", file.document.text)
    return is_aside or len({_parts(version, source) for version in others}) > 2


def _as_a_package(name: str) -> _Source:
    manifest = "composer.json" if re.match(r"\w.*/", name) else "package.json"
    name = re.escape(name)
    return _Source(manifest, rf'"(?:{name}|@{name}/core|{name}css)": *"{_AT_LEAST}')


def _floors(context: Context, file: ContextFile, source: _Source) -> Iterator[list[_Floor]]:
    """The floors in the nearest manifest above the file that sets one, then in all below it."""
    folder, snapshot = file.folder_of_subject, context.snapshot
    has_parts = source in (_JAVA, _DOT_NET)
    if has_parts:
        named = snapshot.matching(roles.matches_regex, source.manifest)
    else:
        named = snapshot.named(source.manifest)
    named = [path for path in named if not is_vendored(path) and not _is_a_sample(folder, path)]
    above = [path for f in paths.ancestors(folder) for path in named if paths.parent(path) == f]
    below = [path for path in named if paths.is_within(path, folder) and path not in above]

    def floors_in(group: list[str]) -> list[_Floor]:
        snapshot.preload(group)
        return [
            _Floor(version, Related(path, line, "the floor is set here"))
            for path in group
            for version, line in snapshot.ask(first_groups, path, source.floor)
        ]

    if has_parts:
        below = above + below
    elif nearest := next(filter(None, (floors_in([path]) for path in above)), None):
        yield nearest
    yield floors_in(below)


def _is_a_sample(folder: str, manifest: str) -> bool:
    """Whether a manifest below the folder is a test's or an example's, which sets no floor."""
    below = paths.relative(manifest, folder)
    return roles.is_test(below) or roles.is_example(below)


def _once_had(context: Context, path: str, source: _Source, version: tuple[int, ...]) -> bool:
    history = context.snapshot.history
    history.depend_on([path])
    for _, content in history.contents(old.blob for old in history.versions(path)):
        floors = re.finditer(source.floor, decoded(content), re.M)
        if any(_parts(floor[1], source) == version for floor in floors):
            return True
    return False


def _parts(version: str, source: _Source) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")[: source.parts]))
