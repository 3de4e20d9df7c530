"""FIZZLE_HOME: the one folder that holds the database and the secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def locate() -> Path:
    chosen = os.environ.get("FIZZLE_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("fizzle", False)


def create(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)


def secret_key(home: Path) -> str:
    """The site's key, generated on first use and readable only by its owner."""
    path = home / "secret-key"
    if not _read(path):
        from filelock import FileLock

        create(home)
        with FileLock(home / "secret-key.lock"):
            if not _read(path):
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50), "utf-8")
    return _read(path)


def _read(path: Path) -> str:
    return path.read_text("utf-8").strip() if path.exists() else ""
