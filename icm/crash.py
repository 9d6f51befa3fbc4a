"""What is kept of a fault in icm itself."""

import os
import platform
import tempfile
import traceback

from icm import __version__
from icm.text.secrets import mask_secrets


def record_crash(error: BaseException) -> str:
    """Write the traceback to a log that only this user can read, and say so in one line."""
    said = f"icm failed unexpectedly ({type(error).__name__})"
    header = f"icm {__version__}, Python {platform.python_version()}, {platform.platform()}\n"
    try:
        handle, path = tempfile.mkstemp(prefix="icm-crash-", suffix=".log")
        with os.fdopen(handle, "w", encoding="utf-8", errors="backslashreplace") as log:
            log.write(header + mask_secrets("".join(traceback.format_exception(error))))
    except OSError:
        return f"{said}, and could not write a log"
    return f"{said}; please report it with {path}"
