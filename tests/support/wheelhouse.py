"""Wheels of icm's dependencies and of uv, packed from this environment, for offline installs."""

import re
import zipfile
from importlib.metadata import distribution

from icm.setup.bot.pins import constraints


def offline_installs(folder):
    """Fills the folder, and returns the variables that keep pip and uv to it."""
    folder.mkdir()
    for name in ("uv", *re.findall(r"(?m)^([\w-]+)==", constraints())):
        _pack(distribution(name), folder)
    pip = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder)}
    return pip | {
        "UV_OFFLINE": "1",
        "UV_FIND_LINKS": str(folder),
        "UV_CACHE_DIR": f"{folder}-cache",
    }


def _pack(package, folder):
    stem = f"{re.sub(r'[-.]', '_', package.name)}-{package.version}"
    tag = re.findall(r"Tag: (\S+)", package.read_text("WHEEL"))[-1]
    with zipfile.ZipFile(folder / f"{stem}-{tag}.whl", "w") as wheel:
        for file in package.files:
            if file.parts[0] != ".." and file.suffix != ".pyc" and file.name != "INSTALLER":
                wheel.write(file.locate(), file.as_posix())
            elif file.name == "uv":
                wheel.write(file.locate(), f"{stem}.data/scripts/uv")
