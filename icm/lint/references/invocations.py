"""Which script a command line asks a task runner for, and where."""

import re
import shlex

from msgspec import Struct

_PACKAGE_MANAGER = """add audit bin cache ci completion config create dedupe dlx doctor
    exec explain help i info init install link list login logout ls outdated owner pack
    patch patch-commit prune publish rebuild remove rm search set un uninstall unlink up
    update upgrade version view whoami why x"""
_BUILT_IN = {
    "pnpm": f"""{_PACKAGE_MANAGER} approve-builds cat-file clean deploy env fetch ignored-builds
    import install-test it licenses ln patch-remove root runtime self-update server setup store""",
    "yarn": f"""{_PACKAGE_MANAGER} autoclean check constraints global import licenses node npm
    plugin policies stage tag unplug upgrade-interactive versions workspaces""",
    "bun": f"{_PACKAGE_MANAGER} a build c pm repl test",
    "composer": """about archive audit browse bump cc check-platform-reqs clear-cache
    clearcache config create-project depends diagnose dump dump-autoload dumpautoload
    exec fund global help home i info init install licenses list outdated prohibits r
    reinstall remove req require rm search self-update selfupdate show status suggests u
    update upgrade validate why why-not""",
}
_FOLDER_OPTIONS = ("-C", "--directory", "--dir", "--prefix", "--cwd", "-d", "--working-dir")
_PACKAGE_OPTIONS = ("--filter", "-F", "--workspace")
_EVERY_PACKAGE = ("-r", "--recursive", "--workspaces", "-ws")
_UNCHECKABLE = (
    "--if-present",
    "-f",
    "--file",
    "-t",
    "--justfile",
    "-g",
    "--global",
    "-h",
    "--help",
)
_NAME = re.compile(r"[^\W\d][\w:./-]*")


class Invocation(Struct):
    """One call of a task runner."""

    runner: str
    scripts: list[str] = []
    folder: str = ""
    packages: list[str] = []
    recursive: bool = False
    may_be_a_program: bool = False
    """Whether the runner may fall back on a program or a plug-in that a dependency installs."""


def parse_invocation(command: str) -> Invocation | None:
    """The call that a command line makes; None for a built-in, or one that cannot be checked."""
    try:
        runner, *words = shlex.split(command)
    except ValueError:
        return None
    call = Invocation(runner, may_be_a_program=runner in ("pnpm", "yarn", "bun", "composer"))
    positional = _take_options(call, words[: words.index("--")] if "--" in words else words)
    if not positional:
        return None
    if runner == "yarn" and positional[0] == "workspace":
        call.packages, positional = positional[1:2], positional[2:]
    script = _script(call, positional)
    if not _NAME.fullmatch(script) or (runner != "make" and re.search(r"/|\.\w{1,3}$", script)):
        return None
    call.scripts = [script.partition("::")[0]]
    # A longer run of words is more often a remark than a list of targets.
    if runner == "make" and len(positional) <= 3:
        call.scripts = list(filter(_NAME.fullmatch, positional))
    return call


def _script(call: Invocation, positional: list[str]) -> str:
    runner, first = call.runner, "".join(positional[:1])
    if runner in ("make", "just", "task"):
        return next((word for word in positional if "=" not in word), "")
    if first in ("run", "run-script"):
        call.may_be_a_program &= runner in ("yarn", "bun")
        return "".join(positional[1:2])
    if runner == "npm":
        return "test" if first in ("test", "t") else ""
    return first if runner in _BUILT_IN and first not in _BUILT_IN[runner].split() else ""


def _take_options(call: Invocation, words: list[str]) -> list[str]:
    positional: list[str] = []
    remaining = iter(words)
    for word in remaining:
        option, has_value, value = word.partition("=")
        # npm and make read options anywhere; the others hand what follows the script to it.
        if call.runner not in ("npm", "make") and set(positional) - {"run", "run-script"}:
            positional.append(word)
        elif option in _UNCHECKABLE:
            return []
        elif option in _FOLDER_OPTIONS:
            call.folder = value if has_value else next(remaining, "")
        elif option in _PACKAGE_OPTIONS or (option == "-w" and call.runner == "npm"):
            call.packages.append(value if has_value else next(remaining, ""))
        elif option in _EVERY_PACKAGE:
            call.recursive = True
        elif not word.startswith("-") and not word.isdigit():
            positional.append(word)
    return positional
