"""Build dist/Divozviri-Windows.zip from conda-forge's Python and PyPI's wheels. Needs micromamba.

python -m tools.windows_zip
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
ZIP = ROOT / "dist/Divozviri-Windows.zip"
PYTHON = "3.12"
# conda-forge's Python comes with these, and the site uses none. Its time zones are a wheel.
UNUSED_PACKAGES = {"ca-certificates", "packaging", "pip", "setuptools", "tk", "tzdata", "wheel"}
# What only serves to build, debug or edit programs.
UNUSED_FILES = [
    *("*.h", "*.lib", "*.pdb", "*.pyc", "*/cmake/*", "*/pkgconfig/*", "Scripts/*", "Tools/*"),
    *(f"Lib/{name}/*" for name in ("ensurepip", "idlelib", "test", "tkinter", "turtledemo")),
]
NOTICE = """\
Divozviri comes with the programs below, each under its own licence.
The licences of Python and its parts are in this folder.
Those of the libraries are in their folders in python\\Lib\\site-packages.
"""


def main() -> None:
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba, which fetches Python for Windows, and put it on PATH.")
    with tempfile.TemporaryDirectory() as scratch:
        conda, bundle = Path(scratch, "conda"), Path(scratch, "bundle")
        libraries = bundle / "python/Lib/site-packages"
        fetch_python(conda)
        parts = [*copy_python(conda, bundle)]
        install_site(libraries)
        contents = "\n".join([NOTICE, *sorted(parts), "", *sorted(describe(libraries)), ""])
        (bundle / "licences/CONTENTS.txt").write_text(contents, "utf-8", newline="\r\n")
        shutil.copy(HERE / "Divozviri.bat", bundle)
        shutil.make_archive(str(ZIP.with_suffix("")), "zip", bundle)
    print(f"{ZIP}: {ZIP.stat().st_size / 1e6:.0f} MB")


def fetch_python(prefix: Path) -> None:
    source = ["--platform=win-64", "--override-channels", "--channel=conda-forge"]
    run("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, *source, f"python={PYTHON}")


def copy_python(prefix: Path, bundle: Path) -> Iterator[str]:
    """Copy each package with its licence, and name it."""
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] in UNUSED_PACKAGES:
            continue
        for name in package["files"]:
            if not any(fnmatchcase(name, pattern) for pattern in UNUSED_FILES):
                (bundle / "python" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(prefix / name, bundle / "python" / name)
        # SQLite has none, being in the public domain.
        if (licences := Path(package["extracted_package_dir"], "info/licenses")).exists():
            shutil.copytree(licences, bundle / "licences" / package["name"])
        yield f"{package['name']} {package['version']}: {package['license']}"


def install_site(libraries: Path) -> None:
    """With uv, since pip would choose the dependencies that this system needs, not Windows."""
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode=copy"]
    windows = ["--python-platform=x86_64-pc-windows-msvc", f"--python-version={PYTHON}"]
    with tempfile.TemporaryDirectory() as built:
        run(sys.executable, "-m", "uv", "build", "--quiet", "--wheel", "--out-dir", built, ROOT)
        [wheel] = Path(built).glob("*.whl")
        run(*install, *windows, "--only-binary=:all:", "--target", libraries, wheel)
    shutil.rmtree(libraries / "bin")  # Its commands are for the system that builds.


def describe(libraries: Path) -> Iterator[str]:
    for library in metadata.distributions(path=[str(libraries)]):
        yield f"{library.name} {library.version}"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)  # noqa: S603


if __name__ == "__main__":
    main()
