"""The site's settings, in a scratch data folder. DATABASE_URL switches the tests to PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["STATWRIGHT_DATA"] = tempfile.mkdtemp(prefix="statwright-tests-")
atexit.register(shutil.rmtree, os.environ["STATWRIGHT_DATA"], ignore_errors=True)

from sheets.site.settings import *  # noqa: E402, F403
from sheets.site.settings import DATA, DATABASES  # noqa: E402

_is_sqlite = "sqlite" in DATABASES["default"]["ENGINE"]
DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3") if _is_sqlite else f"statwright_test_{os.getpid()}"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
