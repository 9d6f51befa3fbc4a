"""The incident that a command is given."""

from icm.edit.markdown import one_line
from icm.errors import IcmError
from icm.repository.snapshot import Snapshot
from icm.repository.typed import typed_path
from icm.text.refs import classify_ref


def incident_ref(typed: str, snapshot: Snapshot, start: str) -> str:
    """The REF as a citation writes it: `42` as `#42`, and a file from the repository's root."""
    ref = one_line(typed, "the incident")
    kind = "none" if "`" in ref else classify_ref(ref)
    if kind == "none":
        raise IcmError(
            f"`{ref}` cannot be cited",
            "give an issue number, a tracker key, a URL, a commit or a file in the repository",
        )
    if kind == "file":
        name, mark, anchor = ref.partition("#")
        path = snapshot.resolve(typed_path(snapshot, name, start))
        if not path:
            raise IcmError(f"the incident's file {name} is not in the repository", "check the path")
        return path + mark + anchor
    if kind == "url":
        return ref.replace("(", "%28").replace(")", "%29")
    return f"#{ref}" if kind == "issue" and ref.isdigit() else ref
