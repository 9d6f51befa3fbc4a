"""The first sieve for context files. The commit hook runs it, so it imports nothing."""


def is_candidate(path: str, names: tuple[str, ...], hidden_starts: tuple[str, ...]) -> bool:
    """Whether it has one of those lower-case names, or lies where an agent keeps its own files."""
    slashed = f"/{path}"
    if slashed[slashed.rindex("/") + 1 :].lower() in names:
        return True
    return "/." in slashed and any(f"/{start}" in slashed for start in hidden_starts)
