"""What reaches the model from the real programs equals what `load` says."""

import re

import pytest

from icm.context.loading import load
from icm.repository import paths
from icm.setup.init import Setup, bridge_agents
from tests.support.lint import compiled, link, run
from tests.support.model import AGENTS, Model, Read


def scoped(globs, text=""):
    return f"---\npaths: {globs}\n---\n{text}"


def imports(name):
    """A file of that name with every way to write an import, and a chain of them."""
    ways = "@{} @./{} @{}, @{}. @{}: @{}) (@{}) **@{}** _@{}_ x@{} '@{}' `@{}` @{}#a".split()
    ways += ["- @{}", "> @{}", "# @{}", "```\n@{}\n```"]
    files = {f"d/{number}.md": "" for number in range(len(ways))}
    text = "\n\n".join(way.format(path) for way, path in zip(ways, files, strict=True))
    odd = {".h/a.md": "", "_u.md": "", "9.md": "", "a b.md": "", "c/ação.txt": ""}
    text += "".join(f"\n\n@{path}".replace(" ", "\\ ") for path in [*odd, "c/1.md"])
    chain = {f"c/{number}.md": f"@{number + 1}.md" for number in range(1, 8)}
    return {name: text, **files, **odd, **chain}


GLOBS = [
    *("'*.py'", "**/*.txt", "web", "web/", "/web/**", "./web/**", "WEB/*.py", "web/**", "web/*"),
    *("src/web/**", "d/*.txt", "x.py", "[]", "'**'", "'**/*.{css,{py,tsx}}'", "lib, web/**/*.py"),
    *("['*.txt', '!y.txt']", "[web/**, '!web/x.py']", "\n  - *.zz", "[zz/**]\ndescription: a: b"),
]
EVERY_NAME = dict.fromkeys(
    [
        *("AGENTS.md", "GEMINI.md", "CONTEXT.md", "MEMORY.md", "memory/MEMORY.md", "README.md"),
        *(".claude/AGENTS.md", ".cursorrules", ".cursor/rules/a.mdc", ".claude/rules/a.md"),
        *("a/AGENTS.md", "a/GEMINI.md", "a/AGENTS.override.md", "a/.claude/rules/a.md"),
        *("a/b/AGENTS.md", "a/b/CLAUDE.md", "a/b/c/AGENTS.md", "z/CLAUDE.md"),
    ],
    "",
)

# The agents, the files, and the files that are worked on, in turn. "-> target" is a symlink.
LAYOUTS = {
    "every name": (AGENTS, EVERY_NAME, ["a/x.py", "a/b/c/x.py"]),
    "a root CLAUDE.md": (["claude"], EVERY_NAME | {"CLAUDE.md": ""}, ["a/b/c/x.py"]),
    "the other CLAUDE.md files": (
        ["claude"],
        EVERY_NAME | {".claude/CLAUDE.md": "@../i.md", "i.md": "", "a/CLAUDE.local.md": ""},
        ["a/x.py"],
    ),
    "imports in CLAUDE.md": (["claude"], imports("CLAUDE.md"), []),
    "imports in AGENTS.md": (["claude", "codex"], imports("AGENTS.md"), []),
    "imports in GEMINI.md": (["gemini"], imports("GEMINI.md"), []),
    "imports through a symlink": (
        ["claude", "gemini"],
        {"d/real.md": "@near.md @far.md", "d/near.md": "", "far.md": ""}
        | dict.fromkeys(["CLAUDE.md", "GEMINI.md"], "-> d/real.md"),
        [],
    ),
    "a long imported index": (
        ["claude"],
        {"CLAUDE.md": "@memory/MEMORY.md", "memory/MEMORY.md": "A line.\n" * 260},
        [],
    ),
    "globs": (
        ["claude"],
        {f".claude/rules/{number}.md": scoped(globs) for number, globs in enumerate(GLOBS)}
        | {".claude/rules/i.md": scoped("zz/**", "@../../i.md"), "i.md": ""}
        | {".claude/rules/c.md": "---\nalwaysApply: false\nglobs: zz/**\ntrigger: manual\n---\n"}
        | {"src/.claude/rules/n.md": scoped("web/d/*"), "web/.claude/rules/n.md": scoped("d/*")},
        ["src/web/d/y.txt", "web/x.py"],
    ),
    "claudeMdExcludes": (
        ["claude"],
        {".claude/settings.json": '{"claudeMdExcludes": ["**/a/CLAUDE.md", "**/rules/a.md"]}'}
        | dict.fromkeys(["CLAUDE.md", "a/CLAUDE.md", ".claude/rules/a.md"], ""),
        ["a/x.py"],
    ),
    "context.fileName": (
        ["gemini"],
        EVERY_NAME
        | {".gemini/settings.json": '{ // ours\n"context": {"fileName": ["AGENTS.md", "N.md"]}}'}
        | {"N.md": "@i.md", "i.md": ""},
        ["a/b/x.py"],
    ),
    "fallback names": (
        ["codex"],
        {".codex/config.toml": 'project_doc_fallback_filenames = ["CLAUDE.md", "N.md"]'}
        | dict.fromkeys(["AGENTS.md", "CLAUDE.md", "a/CLAUDE.md", "a/N.md", "a/b/N.md"], ""),
        ["a/b/x.py"],
    ),
}


def write_marked(repo, files):
    """Each Markdown file ends in a mark that tells when it has reached the model."""
    for number, (path, text) in enumerate(files.items()):
        if text.startswith("-> "):
            link(repo, path, text[3:])
        else:
            is_settings = path.endswith((".json", ".toml"))
            repo.write({path: text if is_settings else f"{text}\n\nMARK{number}END\n"})


def received(model, files, turn):
    return {list(files)[int(n)] for n in re.findall(r"MARK(\d+)END", model.heard(turn))}


def work(repo, agent, files, touched):
    """For the root and then each file: the place, and all that the model had by then."""
    if agent == "codex":  # it reads only from the root down to where it starts
        for folder in ["", *map(paths.parent, touched)]:
            with Model(agent) as model:
                model.run(repo.root, cwd=folder or ".")
            yield folder, received(model, files, 0)
        return
    with Model(agent) as model:
        model.play(*map(Read, touched))
        model.run(repo.root)
    for turn, path in enumerate(["", *touched]):
        yield path, received(model, files, turn)


@pytest.mark.parametrize(
    ("agent", "layout"), [(agent, name) for name, row in LAYOUTS.items() for agent in row[0]]
)
def test_the_model_gets_what_load_says(repo, agent, layout):
    _, files, touched = LAYOUTS[layout]
    write_marked(repo, files)
    repo.commit(dict.fromkeys(touched, "x\n"))
    context, expected = compiled(repo), set()
    for place, got in work(repo, agent, files, touched):
        expected |= {file.path for file in load(context, agent, place).unprompted}
        if agent == "codex":
            expected = {file.path for file in load(context, agent, place).unprompted}
        assert got == expected and got, place


@pytest.mark.parametrize("agent", ["claude", "gemini"])
@pytest.mark.parametrize("own_files", [{}, {"CLAUDE.md": "# Mine", "GEMINI.md": "Be brief."}])
def test_after_init_the_model_gets_every_shared_file_once(repo, agent, own_files):
    shared = {"AGENTS.md": "# Shop", "a/AGENTS.md": "Money.", "_memory/MEMORY.md": "# Memory"}
    files = shared | own_files
    write_marked(repo, files)
    repo.commit({"icm.toml": f'agents = ["{agent}"]\n', "a/x.py": "x\n"})
    while bridge_agents(compiled(repo), Setup()):
        pass
    with Model(agent) as model:
        model.play(Read("a/x.py"))
        model.run(repo.root)
    marks = re.findall(r"MARK(\d+)END", model.heard())
    assert [marks.count(str(number)) for number in (0, 2)] == [1, 1]
    # Beside an agent's own root file, a nested AGENTS.md is pointed to, and not imported.
    assert marks.count("1") + ("read its `AGENTS.md`" in model.heard()) == 1


@pytest.mark.parametrize(("agent", "home"), [("claude", ".claude"), ("gemini", ".gemini")])
def test_a_skill_in_a_category_folder_is_not_offered(repo, agent, home):
    for folder in ("ship", "ops/deploy"):
        skill = f"---\nname: {paths.name(folder)}\ndescription: About {folder}.\n---\nDo it.\n"
        repo.write({f"{home}/skills/{folder}/SKILL.md": skill})
    with Model(agent) as model:
        model.run(repo.root)
    assert "About ship." in model.heard() and "About ops/deploy." not in model.heard()
    assert f"{home}/skills/ops/deploy/SKILL.md" in run(repo).out
