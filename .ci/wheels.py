"""Checks that icm installs from wheels alone on each supported machine and Python.

    python .ci/wheels.py [--newest]

pip reads markers for the machine that it runs on, so uv picks each target's versions, and pip then
downloads exactly those. They are the ones in constraints.txt, or with --newest those that a plain
install would take today.
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
GLIBC = ("manylinux1", "manylinux2014", *(f"manylinux_2_{minor}" for minor in range(5, 29)))
MACHINES = {
    "aarch64-apple-darwin": ["macosx_13_0_arm64"],
    "x86_64-apple-darwin": ["macosx_13_0_x86_64"],
    "x86_64-pc-windows-msvc": ["win_amd64"],
    **{f"{cpu}-manylinux_2_28": [f"{tag}_{cpu}" for tag in GLIBC] for cpu in ("x86_64", "aarch64")},
    **{
        f"{cpu}-unknown-linux-musl": [f"musllinux_1_1_{cpu}", f"musllinux_1_2_{cpu}"]
        for cpu in ("x86_64", "aarch64")
    },
}


def run(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True)


def fault(machine: str, python: str, for_any_machine: set[str]) -> str:
    """Why that target needs a compiler, or "". `for_any_machine` gains the pure wheels."""
    target = ("--python-platform", machine, "--python-version", python)
    pinned = () if "--newest" in sys.argv else ("--constraint", "constraints.txt")
    options = ("--quiet", "--no-header", "--no-annotate", *pinned)
    resolved = run("uv", "pip", "compile", "pyproject.toml", *target, *options)
    if resolved.returncode:
        return resolved.stderr
    wanted = set(resolved.stdout.split()) - for_any_machine
    platforms = (f"--platform={tag}" for tag in MACHINES[machine])
    options = ("--no-deps", "--only-binary=:all:", f"--python-version={python}", *platforms)
    with tempfile.TemporaryDirectory() as folder:
        downloaded = run("pip", "download", *options, "--dest", folder, *wanted)
    for saved in downloaded.stdout.splitlines():
        if saved.startswith("Saved ") and saved.endswith("-none-any.whl"):
            name, version, *_ = saved.rpartition("/")[2].split("-")
            for_any_machine.add(f"{name.lower().replace('_', '-')}=={version}")
    return downloaded.stderr if downloaded.returncode else ""


def main() -> int:
    targets, for_any_machine = list(product(MACHINES, PYTHONS)), set[str]()
    with ThreadPoolExecutor(3) as pool:
        faults = list(pool.map(lambda target: fault(*target, for_any_machine), targets))
    for (machine, python), reason in zip(targets, faults, strict=True):
        if reason:
            print(f"{machine}, Python {python}: {reason.strip().splitlines()[-1]}")
    print(f"{faults.count('')} of {len(targets)} targets install from wheels alone")
    return any(faults)


if __name__ == "__main__":
    sys.exit(main())
