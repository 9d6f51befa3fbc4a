"""A large repository that is the same every time."""

import random
import subprocess
from pathlib import Path

COMMON = "task worker value page cache query limit server form queue".split()


def git(root: Path, *arguments: str) -> str:
    author = ["-c", "user.name=Benchmark", "-c", "user.email=b@example.com"]
    done = subprocess.run(["git", *author, *arguments], cwd=root, stdout=subprocess.PIPE)
    return done.stdout.decode().removesuffix("\n")


def commit(root: Path) -> None:
    """With plumbing, so that it works in a clone that lacks some blobs."""
    git(root, "add", "-u")
    parents = [f"-p{head}" for head in git(root, "rev-parse", "-q", "--verify", "HEAD").split()]
    tree = git(root, "write-tree", "--missing-ok")
    git(root, "update-ref", "HEAD", git(root, "commit-tree", *parents, "-mChange", tree))


def write_synthetic(root: Path, files: int) -> None:
    """One layer for each hundred files and one fact for each twenty; one path in ten is dead."""
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghilmnoprstu", k=7)) for _ in range(5000)] + COMMON * 10

    def some(count: int, separator: str = " ") -> str:
        return separator.join(chance.choices(words, k=count))

    texts, doomed = {"AGENTS.md": "- Run the tests.\n"}, []
    for area in range(files // 100):
        folder = f"packages/{some(1)}{area}"
        sources = {f"{folder}/src/{some(2, '_')}{n}.py": some(2, "_") for n in range(99)}
        texts |= {path: f"def {name}():\n    '{some(60)}'\n" for path, name in sources.items()}
        texts[f"{folder}/package.json"] = '{"scripts": {"test": "true"}}'
        named = list(sources.items())[:10]
        rules = (
            f"- Never {some(8)} `{name}` in `{path}`. (incident: #1)\n" for path, name in named
        )
        texts[f"{folder}/AGENTS.md"] = "Run `npm test` on `src/**/*.py`.\n\n" + "".join(rules)
        doomed.append(named[0][0])
    facts = range(files // 20)
    texts |= {f"memory/fact-{n}.md": f"# {some(3)}\n\n{some(50)} `src/x{n}.py`\n" for n in facts}
    texts["memory/MEMORY.md"] = "".join(f"- [{some(3)}](fact-{n}.md) — {some(6)}\n" for n in facts)
    for path, text in texts.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")
    git(root, "init", "-q")
    git(root, "add", "-A")
    commit(root)
    for path in doomed:
        (root / path).unlink()
    commit(root)
