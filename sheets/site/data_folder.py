"""The folder that holds an installation's database and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from rules.errors import Refused


def data_folder() -> Path:
    folder = Path(os.environ.get("STATWRIGHT_DATA") or user_data_path("statwright", appauthor=False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"This cannot be the data folder: {error.strerror}.", str(folder)) from error
    return folder


def secret_key(folder: Path) -> str:
    """Made on first use, readable by its owner alone, and linked into place whole."""
    file = folder / "secret-key"
    if not file.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as new, suppress(FileExistsError):
            new.write(secrets.token_urlsafe(50))
            new.flush()
            os.fsync(new.fileno())
            os.link(new.name, file)
    return file.read_text()
