"""The first sieve for context files. The commit hook runs it, so it imports nothing."""


def is_candidate(path: str, names: tuple[str, ...], hidden_starts: tuple[str, ...]) -> bool:
    """Whether a path has one of the lower-case names, or lies in an agent's own folder."""
    slashed = f"/{path}"
    if slashed[slashed.rindex("/") + 1 :].lower() in names:
        return True
    return "/." in slashed and any(f"/{start}" in slashed for start in hidden_starts)
