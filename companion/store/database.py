"""The database file: its format, and opening it without harming one that we cannot use."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from protocol.errors import Refusal

FILE_NAME = "standfast.db"
FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"Stnd")
_RESTORE = "Nothing was changed. Bring back a backup with 'standfast restore FILE', or choose another --data-dir."

# Each body is the JSON of a struct in companion/table/records.py, or of a Creature.
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE tables (id TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE seats (table_id TEXT, id TEXT, token TEXT NOT NULL UNIQUE, body BLOB NOT NULL, PRIMARY KEY (table_id, id));
CREATE TABLE figures (table_id TEXT, id TEXT, body BLOB NOT NULL, PRIMARY KEY (table_id, id));
CREATE TABLE attacks (table_id TEXT, id INTEGER, open INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (table_id, id));
CREATE INDEX open_attacks ON attacks (table_id, id) WHERE open;
CREATE TABLE receipts (
    table_id TEXT, seat TEXT, id TEXT, digest BLOB NOT NULL, reply BLOB NOT NULL, PRIMARY KEY (table_id, seat, id)
) WITHOUT ROWID;
CREATE TABLE bestiary (
    id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT, folded_name TEXT, body BLOB NOT NULL, UNIQUE (folded_name, game)
);
PRAGMA journal_mode = WAL;
"""


def connect(folder: Path) -> sqlite3.Connection:
    """Makes the file if there is none."""
    if sqlite3.sqlite_version_info < (3, 35):
        cause = f"Standfast needs SQLite 3.35 or newer, and this Python has {sqlite3.sqlite_version}"
        raise Refusal("storage_failed", f"{cause}. Install a newer Python, or update your system.")
    file = folder / FILE_NAME
    with storing(f"The data in {folder} cannot be opened"):
        if not file.exists():
            with replacing(file) as fresh, closing(sqlite3.connect(fresh)) as connection:
                connection.executescript(_SCHEMA)
        inspect(file, thoroughly=not _is_as_we_left_it(file))
        connection = sqlite3.connect(file, isolation_level=None)
        connection.execute("PRAGMA synchronous = FULL")
        return connection


def close(connection: sqlite3.Connection, folder: Path) -> None:
    connection.close()
    with suppress(OSError):
        _stamp_file(folder / FILE_NAME).write_text(_stamp(folder / FILE_NAME))


def inspect(file: Path, thoroughly: bool) -> None:
    """Refuses a file that is damaged, not ours or from a newer release. It writes nothing."""
    try:
        with closing(read_only(file)) as connection:
            [ours] = connection.execute("PRAGMA application_id").fetchone()
            [format_number] = connection.execute("PRAGMA user_version").fetchone()
            if ours != _APPLICATION_ID:
                raise sqlite3.DatabaseError("it is empty, or is not Standfast's")
            if format_number > FORMAT:
                cause = f"{file} is in format {format_number}, from a newer Standfast; this one reads format {FORMAT}"
                raise Refusal("bad_file", f"{cause}. Nothing was changed. Update Standfast.")
            if thoroughly and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it fails SQLite's check")
    except sqlite3.OperationalError as error:
        raise Refusal("bad_file", f"{file} cannot be read ({error}). Check that it is there, and yours.") from None
    except sqlite3.DatabaseError as error:
        raise Refusal("bad_file", f"{file} is damaged: {error}. {_RESTORE}") from None


def read_only(file: Path) -> sqlite3.Connection:
    # Without a write-ahead log to read, `immutable` keeps SQLite from making one.
    mode = "mode=ro" if beside(file, "-wal").exists() else "mode=ro&immutable=1"
    return sqlite3.connect(f"{file.resolve().as_uri()}?{mode}", uri=True)


def beside(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A private scratch file that takes this one's place once it is whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    scratch = beside(file, f".{os.getpid()}.part")
    try:
        scratch.touch(mode=0o600)
        yield scratch
        scratch.replace(file)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def storing(what: str = "That could not be saved, so nothing was changed") -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(
            "storage_failed", f"{what} ({cause}). Check that the disk has room and can be written."
        ) from error


def _is_as_we_left_it(file: Path) -> bool:
    """Checking reads the whole log, so it is skipped for a file that nothing has touched since a clean stop."""
    try:
        return not beside(file, "-wal").exists() and _stamp_file(file).read_bytes() == _stamp(file).encode()
    except OSError:
        return False


def _stamp_file(file: Path) -> Path:
    return file.with_suffix(".stamp")


def _stamp(file: Path) -> str:
    status = file.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
