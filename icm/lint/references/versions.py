"""Versions in short stack lines, against the floor that the manifests set."""

import re
from collections.abc import Iterator
from itertools import takewhile

from icm.context.model import Context, ContextFile
from icm.context.names import is_vendored
from icm.lint.finding import Finding, Related
from icm.repository import paths

_NUMBER = r"(\d{1,3}(?:\.\d{1,3}){0,2})"
_AT_LEAST = rf"(?:\^|~=?|>=|==)? ?v?{_NUMBER}"
_STATED = re.compile(
    r"(?<![\w./@<-])([A-Za-z][A-Za-z-]*+(?:\.js| CSS)?)(?:[*_`]* ?(?i:version|versão))?"
    rf"[*_`:| (]+(?:v|>= ?|≥ ?|\^)?{_NUMBER}(?:\.x)?\+?(?![\w.]*\w| ?[-–/] ?\d|, \d)"
)
# A language's manifest and floor. Its minor version counts, where only a library's major does.
_LANGUAGES = {
    "go": ("go.mod", rf"^go {_NUMBER}"),
    "python": ("pyproject.toml", rf"""^(?:requires-)?python *= *["']{_AT_LEAST}"""),
    "rust": ("Cargo.toml", rf'^rust-version *= *"{_NUMBER}'),
    "php": ("composer.json", rf'"php": *"{_AT_LEAST}'),
    "ruby": ("Gemfile", rf"""^ruby ["']{_AT_LEAST}"""),
}
_LIBRARIES = {
    "laravel": ("composer.json", rf'"laravel/framework": *"{_AT_LEAST}'),
    "rails": ("Gemfile", rf"""^gem ["']rails["'], *["'](?:~> )?{_AT_LEAST}"""),
    "django": ("pyproject.toml", rf"""(?i)\bdjango(?: *= *")?{_AT_LEAST}"""),
}
_MOST_OTHER_WORDS = 2


def stale_versions(context: Context) -> Iterator[Finding]:
    for file in context.of_kind("layer"):
        for block in file.document.blocks:
            if block.kind not in ("item", "table", "paragraph") or not file.holds(block.line):
                continue
            for number in range(block.line, block.end_line + 1):
                line = file.document.lines[number - 1]
                if len(line) < 200 and re.search(r"[ v^=]\d", line) and _is_stack_line(line):
                    yield from _in_line(context, file, number, line)


def _is_stack_line(line: str) -> bool:
    """Whether a line lists names and versions. In a sentence, an old version is meant."""
    rest = re.sub(r"^[^:|]{0,30}:", "", _STATED.sub("@", line))
    words = r"(?<![\w.-])(?!(?:and|with|e|com)\b)[a-zà-ú]+\b"
    others = re.findall(words, re.sub(r"\([^()@]*\)|@ *[|–—-].*", "", rest))
    return len(others) <= _MOST_OTHER_WORDS and not re.search(rf"{words}[ *`]+@", rest)


def _in_line(context: Context, file: ContextFile, number: int, line: str) -> Iterator[Finding]:
    for stated in _STATED.finditer(line):
        name = re.sub(r"\.?js$| ", "", stated[1].lower())
        written = _parts(stated[2])[: 2 if name in _LANGUAGES else 1]
        floors = list(_floors(context, file, name))
        if floors and all(written < _parts(floor)[: len(written)] for floor, _ in floors):
            floor, place = floors[0]
            yield Finding(
                path=file.path,
                line=number,
                column=stated.start(2) + 1,
                message=f"this says {stated[1]} {stated[2]}, and `{place.path}` needs {floor}",
                reference=stated[2],
                help="write the new version, or leave it to the manifest",
                related=[place],
                identity=f"{name} {stated[2]}",
            )


def _floors(context: Context, file: ContextFile, name: str) -> Iterator[tuple[str, Related]]:
    """A name's floor in the nearest manifest that sets one, or else in all below the file."""
    default = "package.json", rf'"(?:{name}|@{name}/core|{name}css)": *"{_AT_LEAST}'
    manifest, floor = (_LANGUAGES | _LIBRARIES).get(name, default)
    folder, snapshot = file.folder_of_subject, context.snapshot
    named = [path for path in snapshot.named(manifest) if not is_vendored(path)]
    above = [p for f in paths.ancestors(folder) if (p := paths.join(f, manifest) or "") in named]
    below = [path for path in named if paths.is_within(path, folder) and path not in above]
    for group in (*([path] for path in above), below):
        found = [(path, re.search(floor, snapshot.text(path), re.M)) for path in group]
        for path, match in found:
            if match:
                line = match.string.count("\n", 0, match.start()) + 1
                yield match[1], Related(path, line, "the floor is set here")
        if any(match for _, match in found):
            return


def _parts(version: str) -> tuple[int, ...]:
    return tuple(map(int, takewhile(str.isdigit, version.split("."))))
