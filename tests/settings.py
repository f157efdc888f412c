"""The real settings, on a data folder that lasts for one run."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tools.catalogues import compile_changed

compile_changed()

_folder = Path(tempfile.mkdtemp(prefix="divozviri-tests-"))
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("DIVOZVIRI_")]:
    del os.environ[_name]
os.environ["DIVOZVIRI_DATA_DIR"] = str(_folder)
(_folder / "divozviri-static").mkdir()

from divozviri_site.settings import *  # noqa: E402, F403
from divozviri_site.settings import DATABASES  # noqa: E402

SECRET_KEY = "only for tests"
JOB_RUNNER = None  # Another process would not see a test's database. Real servers have one.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# A connection that outlived its thread would keep the test database from being dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that real threads and SQLite's real locking are what is tested.
    DATABASES["default"]["TEST"] = {"NAME": str(_folder / "test.sqlite3")}
