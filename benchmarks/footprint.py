"""Install the project afresh, then measure its size and how soon the demo's first page is up.

python -m benchmarks.footprint [--venv DIR]    with --venv, measure an installation already there
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.driver.device import Device
from tests.support.servers import ROOT, Server

RUNS = 5
# What every new virtual environment starts with.
INSTALLERS = ("pip", "setuptools", "pkg_resources", "_distutils_hack")


def install(venv: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)  # noqa: S603
    subprocess.run([venv / "bin/pip", "install", "--quiet", ROOT], check=True)  # noqa: S603


def installed_files(venv: Path) -> list[Path]:
    [packages] = venv.glob("lib/*/site-packages")
    folders = [path for path in packages.iterdir() if not path.name.startswith(INSTALLERS)]
    return [path for folder in folders for path in folder.rglob("*") if path.is_file()]


def seconds_to_first_page(venv: Path, data: Path) -> float:
    server = Server(data, "--demo", command=[venv / "bin/divozviri"], env={"PYTHONPATH": ""})
    started = time.perf_counter()
    with server:
        asyncio.run(Device(server.url).get("/"))
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--venv", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        venv = options.venv or Path(folder, "venv")
        if not venv.exists():
            install(venv)
        sizes = [path.stat() for path in installed_files(venv)]
        print(
            f"installed: {sum(each.st_size for each in sizes) / 1e6:.0f} MB of files,"
            f" {sum(each.st_blocks for each in sizes) * 512 / 1e6:.0f} MB of disk blocks"
        )
        for start in ("first", "later"):
            runs = [seconds_to_first_page(venv, Path(folder, f"data{run}")) for run in range(RUNS)]
            print(f"{start} start: {median(runs):.2f} s ({min(runs):.2f} to {max(runs):.2f})")


if __name__ == "__main__":
    main()
