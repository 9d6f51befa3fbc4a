"""Finding a repository's root. It starts no process, so a silent agent hook need not load git."""

import os

_ROOT_LAYERS = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")


def root_of(start: str | os.PathLike[str]) -> tuple[str, bool]:
    """The root, and whether it is in a git work tree.

    It is the nearest folder with `.git` or `icm.toml`; failing that, the outermost with a layer.
    """
    folders = [os.path.realpath(start)]
    while (above := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(above)

    def holding(*names: str) -> list[str]:
        return [f for f in folders if any(os.path.exists(os.path.join(f, n)) for n in names)]

    if marked := holding(".git", "icm.toml"):
        return marked[0], bool(holding(".git"))
    too_wide = (os.path.expanduser("~"), folders[-1])
    layered = [folder for folder in holding(*_ROOT_LAYERS) if folder not in too_wide]
    return (layered[-1] if layered else folders[0]), False
