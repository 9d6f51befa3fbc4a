"""The nearest name to one that is missing. The commit hook runs this, so it imports little."""

from icm.repository import paths
from icm.repository.snapshot import Snapshot

_MOST_NAMES_TO_COMPARE = 500


def did_you_mean(name: str, known: list[str], prefix: str = "") -> str:
    from difflib import get_close_matches

    alike = [other for other in known if other[:1] == name[:1]] if len(known) > 50 else known
    nearest = get_close_matches(name, alike[:_MOST_NAMES_TO_COMPARE], n=1, cutoff=0.75)
    return f"did you mean `{prefix}{nearest[0]}`?" if nearest else ""


def nearest_neighbour(snapshot: Snapshot, folder: str, name: str) -> str:
    """Advice that names the likest entry of a folder, which ends in `/` or is the root."""
    neighbours = list(map(paths.name, snapshot.children(folder.rstrip("/"))))
    return did_you_mean(name, neighbours, folder)
