"""How the site's SQLite database is opened. The settings import this, so it uses no Django."""

import sqlite3
from typing import Any


class Connection(sqlite3.Connection):
    """Lets go of a file that it cannot read.

    Django would drop the connection half-opened. Windows then refuses to move the damaged file,
    and so to restore over it, for as long as a traceback or a reference cycle keeps that alive.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        try:
            self.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.Error:
            self.close()
            raise
