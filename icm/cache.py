"""A disposable cache outside the work tree. Whatever goes wrong with it reads as a miss.

The hook's shortest path runs through here, so this module imports next to nothing.
"""

from __future__ import annotations

import os
import sys
import zlib
from _blake2 import blake2b  # hashlib's own, without the cost of loading OpenSSL
from _thread import allocate_lock  # threading's own
from contextlib import suppress
from functools import cache

from icm import __version__

MOST_BYTES = 256 * 1024 * 1024
MOST_BYTES_IN_MEMORY = 32 * 1024 * 1024
_SMALLEST_ENTRY = 4096


def digest(*parts: str | bytes) -> str:
    """A short key that stands for the parts, in order."""
    state = blake2b(digest_size=16)
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        state.update(b"%d:" % len(data))
        state.update(data)
    return state.hexdigest()


class Cache:
    """Bytes by key, for one repository and one build of icm."""

    def __init__(self, repository: str, *, enabled: bool = True) -> None:
        self._repository = repository
        self.enabled = enabled

    def read(self, key: str) -> bytes | None:
        if not self.enabled:
            return None
        try:
            with open(self._path(key), "rb") as file:
                check, data = file.read(4), file.read()
        except OSError:
            return None
        return data if check == self._check(key, data) else None

    def write(self, key: str, *parts: bytes) -> None:
        """Store the parts, which are read back as one."""
        size = sum(map(len, parts))
        if not self.enabled or size > MOST_BYTES // 4:
            return
        path = self._path(key)
        with suppress(OSError):
            os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
            # Replacing a file makes some file systems flush it. The checksum tells a reader of a
            # half-written one.
            with suppress(FileNotFoundError):
                os.unlink(path)
            with open(path, "xb") as file:
                file.writelines((self._check(key, *parts), *parts))
            # Listing the folder on every write would be felt; once per few megabytes is not.
            if int.from_bytes(os.urandom(4)) % (MOST_BYTES // 64) < size + _SMALLEST_ENTRY:
                _prune(os.path.dirname(path))

    def in_memory(self) -> Cache:
        """A cache for unsaved text, which reads the entries on disk and adds none there."""
        return _MemoryCache(self._repository, enabled=self.enabled)

    def _path(self, key: str) -> str:
        return os.path.join(cache_home(), "entries", digest(_build(), self._repository, key))

    def _check(self, key: str, *parts: bytes) -> bytes:
        check = zlib.crc32(digest(self._repository, key).encode())
        for part in parts:
            check = zlib.crc32(part, check)
        return check.to_bytes(4)


_in_memory: dict[str, bytes] = {}
_in_memory_lock = allocate_lock()


class _MemoryCache(Cache):
    def read(self, key: str) -> bytes | None:
        return (_in_memory.get(self._path(key)) or super().read(key)) if self.enabled else None

    def write(self, key: str, *parts: bytes) -> None:
        if not self.enabled:
            return
        with _in_memory_lock:
            _in_memory.pop(self._path(key), None)
            _in_memory[self._path(key)] = b"".join(parts)
            while sum(map(len, _in_memory.values())) > MOST_BYTES_IN_MEMORY:
                del _in_memory[next(iter(_in_memory))]


def cache_home() -> str:
    if chosen := os.environ.get("ICM_CACHE_DIR"):
        return chosen
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return os.path.join(home or os.path.expanduser("~/.cache"), "icm")


@cache
def _build() -> str:
    """A key for this build of icm. Two commits may share a version, so its files count too."""
    stamps = [__version__, sys.version]
    folders = [os.path.dirname(__file__)]
    if "site-packages" in __file__:  # an installer writes all the files at once
        return digest(*stamps, __file__, str(os.stat(__file__).st_ctime_ns))
    for folder in folders:
        for entry in os.scandir(folder):
            if entry.name.endswith(".py"):
                stamps.append(f"{entry.name}{entry.stat().st_mtime_ns}:{entry.stat().st_size}")
            elif entry.name != "__pycache__" and entry.is_dir():
                folders.append(entry.path)
    return digest("\0".join(sorted(stamps)))


def _prune(folder: str) -> None:
    entries = sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime_ns)
    total = 0
    for entry in entries:
        total += max(entry.stat().st_size, _SMALLEST_ENTRY)
        if total > MOST_BYTES * 3 // 4:
            os.unlink(entry.path)
