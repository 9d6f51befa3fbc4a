"""Compiling what each mode of `icm lint` compares."""

from icm.context.compile import compile_context, settings_of
from icm.errors import IcmError
from icm.lint.changes.change import Change
from icm.lint.options import Options
from icm.repository.open import commit_tree, merge_base
from icm.repository.snapshot import Snapshot
from icm.rules.waivers import read_waivers
from icm.settings import Settings, load_settings


def compile_change(snapshot: Snapshot, options: Options, notes: list[str]) -> Change:
    settings = settings_of(snapshot)
    messages = options.message
    sides = snapshot.parents
    ref = options.pushed[0] if options.pushed else options.base
    if ref:
        git, cached = snapshot.git, not options.no_cache
        if git is None:
            raise IcmError("comparing needs a git repository", "run `icm lint` with no --base")
        base = merge_base(git, ref, snapshot.head or "HEAD")
        messages += "\n" + (git.ask("log", "--format=%B", f"{base}..{snapshot.head}", "--") or "")
        sides = [commit_tree(git, base, cached=cached)]
        if options.base:
            policy = sides[0] if git.commit(ref) == base else commit_tree(git, ref, cached=cached)
            settings = _base_settings(policy, settings, notes)
    after = compile_context(snapshot, settings)
    change = Change(
        [compile_context(side, settings, beside=after) for side in sides],
        after,
        read_waivers(messages),
    )
    change.require_earlier_versions()
    return change


def _base_settings(base: Snapshot, own: Settings, notes: list[str]) -> Settings:
    """The base's settings, so that a change cannot loosen the checks that it is judged by."""
    try:
        settings = load_settings(base.read)
    except IcmError as error:
        notes.append(f"the base's settings are broken ({error.message}), so the defaults apply")
        return Settings()
    if settings != own:
        notes.append("the settings differ from the base's; this change is judged by the base's")
    return settings
