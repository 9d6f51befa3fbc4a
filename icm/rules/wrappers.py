"""The programs that run another: where in a command's words that other one starts."""

import re
from typing import NamedTuple


class _Wrapper(NamedTuple):
    """How a program is told what to run."""

    valued: str = ""
    """Its options that take the next word as their value."""
    verbs: str = ""
    """The subcommands that run something. With none, the program always does."""
    operands: int = 0
    """How many words of its own come first, such as a duration or a container."""
    idle: str = ""
    """The options with which it runs no program."""


_UV = """--with -w --with-requirements --with-editable --from --extra --group --only-group --python
    -p --no-group --project --directory --package --env-file --index --index-url"""
_CONTAINER = """-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name
    --network --platform --entrypoint -f --file --profile --project-name"""
_SHELLS = "sh bash zsh dash ksh".split()
_WRAPPERS = {
    **dict.fromkeys("! if then elif else do while until source . call".split(), _Wrapper()),
    **dict.fromkeys("nohup setsid stdbuf exec xvfb-run corepack cross-env rtk".split(), _Wrapper()),
    **dict.fromkeys("caffeinate spring sail".split(), _Wrapper()),
    **dict.fromkeys("bundle asdf pyenv rbenv fnm ddev".split(), _Wrapper(verbs="exec")),
    **dict.fromkeys(["volta", "heroku"], _Wrapper("--node -a --app", "run")),
    **dict.fromkeys(["direnv", "nvm"], _Wrapper(verbs="exec", operands=1)),
    **dict.fromkeys(["timeout", "gtimeout"], _Wrapper("-s --signal -k --kill-after", operands=1)),
    **dict.fromkeys("poetry pdm hatch pipenv pipx rye pixi".split(), _Wrapper("-C -e", "run")),
    **dict.fromkeys(["conda", "mamba", "micromamba"], _Wrapper("-n --name -p --prefix", "run")),
    **dict.fromkeys(["npx", "bunx", "pnpx"], _Wrapper("-p --package")),
    **dict.fromkeys(["sudo", "doas"], _Wrapper("-u --user -g -h -p -C -D")),
    **dict.fromkeys(_SHELLS, _Wrapper("-o", idle="-n")),
    **dict.fromkeys(["python", "py", "node"], _Wrapper("-X -W -r --require", idle="-c -e -p -")),
    **dict.fromkeys(["pnpm", "yarn"], _Wrapper("--filter -F -C --dir --cwd")),
    **dict.fromkeys(["docker", "docker-compose"], _Wrapper(_CONTAINER, "exec run", operands=1)),
    **dict.fromkeys(["pwsh", "powershell"], _Wrapper("-ExecutionPolicy")),
    "bun": _Wrapper("--filter --cwd", "x run"),
    "command": _Wrapper(idle="-v -V"),
    "coverage": _Wrapper("--source --rcfile", "run"),
    "dlx": _Wrapper("-p --package"),
    "dotenv": _Wrapper("-e -f"),
    "env": _Wrapper("-u -C"),
    "flock": _Wrapper("-w", operands=1, idle="-c"),
    "nice": _Wrapper("-n"),
    "npm": _Wrapper("-w --workspace --prefix --package", "exec"),
    "php": _Wrapper("-d -c", idle="-l -r"),
    "time": _Wrapper("-f -o"),
    "uv": _Wrapper(_UV, "run"),
    "uvx": _Wrapper(_UV),
    "watch": _Wrapper("-n"),
    "workspace": _Wrapper(operands=1),
    "xargs": _Wrapper("-I -n -P -d -L -a -s"),
}
_GROUPS = ("compose", "container", "tool")
"""Words that may stand before a verb, as in `docker compose exec` and `uv tool run`."""
_LAST_OWN_WORD = {
    **dict.fromkeys("mise op doppler infisical aws-vault kubectl".split(), "--"),
    "find": "-exec|-execdir",
    "nix": "-c|--command",
}
_SCRIPT_OPTIONS = {
    **dict.fromkeys(_SHELLS, r"-[a-z]*c[a-z]*"),
    **dict.fromkeys(["pwsh", "powershell"], r"(?i)-c(?:ommand)?"),
    "cmd": r"(?i)//?[ck]",
}


def program_of(word: str) -> str:
    """A program's name in lower case, without its folder, Windows ending or `@version`."""
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    return re.sub(r"\.(?:exe|cmd|bat)$|(?<=.)@.*", "", name)


def unversioned(program: str) -> str:
    """`pip` for `pip3.12`. In most other names, such as `bzip2`, a number is no version."""
    return re.sub(r"^(python|pip|php|ruby)[\d.]+$", r"\1", program)


def wrapper_length(words: list[str]) -> int:
    """How many of the first words only say how the rest is run; 0 if none do."""
    if len(words) < 2 or script_in(words):
        return 0
    if words[0].startswith("$") and words[1] == "=":  # PowerShell's `$out = git status`
        return 2 if words[2:] else 0
    assignments = next((at for at, word in enumerate(words) if not re.match(r"\w+=", word)), 0)
    if assignments:
        return assignments
    program = program_of(words[0])
    if program in _LAST_OWN_WORD:
        return _after(_LAST_OWN_WORD[program], words)
    wrapper = _WRAPPERS.get(unversioned(program))
    return _own_words(wrapper, words) if wrapper else 0


def _own_words(wrapper: _Wrapper, words: list[str]) -> int:
    verbs, operands, at = wrapper.verbs.split(), wrapper.operands, 1
    while at < len(words) and words[at] not in wrapper.idle.split():
        word = words[at]
        if word.startswith("-"):
            at += word in wrapper.valued.split()
        elif word in verbs:
            verbs = []
        elif verbs and word not in _GROUPS:
            break
        elif not verbs:
            if not operands:
                return at
            operands -= 1
        at += 1
    return 0


def script_in(words: list[str]) -> int:
    """Where the script starts in the words of `sh -c`, `eval` or their like; 0 if there is none."""
    program = program_of(words[0])
    if program in ("eval", "iex", "invoke-expression"):
        return int(len(words) > 1)
    return _after(_SCRIPT_OPTIONS[program], words) if program in _SCRIPT_OPTIONS else 0


def _after(marker: str, words: list[str]) -> int:
    """Where the words after a marker start; 0 if there are none."""
    return next((at for at, word in enumerate(words[:-1], 1) if re.fullmatch(marker, word)), 0)
