"""Running git. No call here downloads or prompts."""

from __future__ import annotations

import atexit
import os
import subprocess
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import compress

from icm.errors import IcmError

_ENVIRONMENT = {
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",  # older git knows no GIT_NO_LAZY_FETCH
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_FLUSH": "0",
    "LC_ALL": "C",
}
_CHUNK = 1024 * 1024
_SMALLEST_PIPE = 4096
_NEUTRAL_CONFIG = ("log.showSignature=false", "log.follow=false", "color.ui=never")


class Git:
    """Runs git in one folder."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._environment = os.environ | _ENVIRONMENT
        if "GIT_WORK_TREE" not in self._environment:
            # Hooks are given GIT_DIR, with which git would take any subfolder for the top.
            self._environment.pop("GIT_DIR", None)
        self._program = _program()
        self._local_objects: set[str] | None = None

    def start(self, *args: str, into: int = subprocess.PIPE) -> subprocess.Popen[bytes]:
        """Start a command, so that several can run side by side."""
        config = [word for setting in _NEUTRAL_CONFIG for word in ("-c", setting)]
        if not self._program:
            raise IcmError("git is not installed", "install git, or run `icm lint` on its own")
        return subprocess.Popen(
            [self._program, *config, *map(native, args)],
            cwd=self.folder,
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=into,
            stderr=subprocess.PIPE,
        )

    def run(self, *args: str) -> bytes:
        """The command's output; a failure is an error for the user."""
        return finish(self.start(*args))

    def spool(self, *args: str) -> tuple[bytes, bool]:
        """Long output, and whether it is whole. It goes to a file, so git never waits on Python."""
        from tempfile import TemporaryFile

        with TemporaryFile() as file:
            process = self.start(*args, into=file.fileno())
            process.communicate()
            file.seek(0)
            return file.read(), process.returncode == 0

    def ask(self, *args: str) -> str | None:
        """The command's output as trimmed text, or None if it fails."""
        try:
            return self.run(*args).decode(errors="replace").strip()
        except IcmError:
            return None

    def commit(self, ref: str) -> str | None:
        """The id of the commit that `ref` names, if this clone has it."""
        return self.ask("rev-parse", "--verify", "-q", "--end-of-options", f"{ref}^{{commit}}")

    def blobs(self, names: Iterable[str], most: int | None = None) -> Iterator[bytes | None]:
        """Contents by id or `commit:./path`, in order; None where this clone has no such blob.

        Only the first `most` bytes of each are kept.
        """
        wanted = list(names)
        while wanted:
            local = self._local_objects
            is_asked = [local is None or ":" in name or name in local for name in wanted]
            given = 0
            with closing(self._batch(list(compress(wanted, is_asked)), most)) as answers:
                try:
                    for asked in is_asked:
                        yield next(answers) if asked else None
                        given += 1
                except StopIteration:
                    # In a partial clone git stops at a blob that it may not fetch.
                    yield None
                    if local is None:
                        listed = self.ask(
                            "cat-file", "--batch-all-objects", "--batch-check=%(objectname)"
                        )
                        self._local_objects = set((listed or "").split())
            del wanted[: given + 1]

    def _batch(self, names: list[str], most: int | None) -> Generator[bytes | None, None, None]:
        """The blobs, from one shared process: starting git costs more than most requests do."""
        request = "".join(name.replace("\n", " ") + "\n" for name in names).encode()
        process = _take(self) or self.start("cat-file", "--batch")
        assert process.stdout
        feeder, left = threading.Thread(target=_feed, args=(process, request)), len(names)
        if len(request) < _SMALLEST_PIPE:
            feeder.run()  # the write cannot block, so it needs no thread
        else:
            feeder.start()
        try:
            while left and (header := process.stdout.readline().split()):
                content = None
                if header[-1].isdigit():
                    size = int(header[-1])
                    content = process.stdout.read(size if most is None else min(size, most))
                    for unread in range(size + 1 - len(content), 0, -_CHUNK):
                        process.stdout.read(min(unread, _CHUNK))
                left -= 1
                yield content if header[1:2] == [b"blob"] else None
        finally:
            if left:
                process.kill()
            if feeder.is_alive():
                feeder.join()
            if left:
                _end(process)
            else:
                _keep((self, process))


_Reader = tuple[Git, subprocess.Popen[bytes]]
_idle: list[_Reader] = []
_idle_lock = threading.Lock()


@atexit.register
def end_idle_reader() -> None:
    """End the waiting `git cat-file`. On Windows it would keep its folder from being moved."""
    _keep(None)


def _take(git: Git) -> subprocess.Popen[bytes] | None:
    with _idle_lock:
        for owner, process in _idle:
            if owner is git:
                _idle.clear()
                return process
    return None


def _keep(reader: _Reader | None) -> None:
    """Leave this reader waiting and end any other, so a program has one at most."""
    with _idle_lock:
        ended, _idle[:] = _idle[:], [reader] if reader else []
    for _, process in ended:
        _end(process)


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def is_installed() -> bool:
    return _program() is not None


def _program() -> str | None:
    """git's place on PATH. Windows would first try the current folder, the repository's."""
    name = "git.exe" if os.name == "nt" else "git"
    places = (os.path.join(folder, name) for folder in os.get_exec_path() if os.path.isabs(folder))
    return next((p for p in places if os.path.isfile(p) and os.access(p, os.X_OK)), None)


def _feed(process: subprocess.Popen[bytes], request: bytes) -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.write(request)
        process.stdin.flush()


def finish(process: subprocess.Popen[bytes]) -> bytes:
    output, errors = process.communicate()
    if process.returncode:
        cause = errors.decode(errors="replace").strip().removeprefix("fatal: ")
        raise IcmError(f"git failed: {cause}")
    return output


def native(text: str) -> str:
    """A path from git, which is UTF-8 whatever the locale, as the system takes it."""
    return text if text.isascii() else os.fsdecode(text.encode(errors="surrogateescape"))


def decoded(data: bytes) -> str:
    """Paths from git or the disk as icm spells them: text with composed accents."""
    if data.isascii():
        return data.decode()
    from unicodedata import normalize

    return normalize("NFC", data.decode(errors="replace"))
