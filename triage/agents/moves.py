"""Deleting and renaming for an agent that has no shell: it lists what it wants in a file."""

import re
from pathlib import Path

from triage.protected import normalise

MOVES_FILE = "icm-moves.txt"

_MOVE = re.compile(r"delete\s+(?P<gone>.+)|rename\s+(?P<old>.+?) -> (?P<new>.+)")


def carry_out_moves(root: Path) -> list[str]:
    """Carry out and remove the agent's list of moves. Returns the lines that failed."""
    listing = root / MOVES_FILE
    if listing.is_symlink() or not listing.is_file():
        return []
    lines = listing.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    listing.unlink()
    return [line for line in map(str.strip, lines) if line and not _carry_out(root.resolve(), line)]


def _carry_out(root: Path, line: str) -> bool:
    if not (move := _MOVE.fullmatch(line)):
        return False
    try:
        if move["gone"]:
            _inside(root, move["gone"]).unlink()
            return True
        old, new = _inside(root, move["old"]), _inside(root, move["new"])
        if new.exists() or not old.exists():
            return False
        new.parent.mkdir(parents=True, exist_ok=True)
        old.rename(new)
    except (OSError, ValueError):
        return False
    return True


def _inside(root: Path, written: str) -> Path:
    """The path, with a final link unresolved. Raises ValueError if it leaves the work tree."""
    path = root / written.strip()
    real = path.parent.resolve() / path.name
    parts = normalise(real.relative_to(root).as_posix()).split("/")
    if path.name == ".." or parts == ["."] or ".git" in parts:
        raise ValueError(written)
    return real
