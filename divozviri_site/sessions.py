"""Django's database sessions, read with one named statement, since every poll reads one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

from lessons.common import sql

LIVE_SESSION = """
    SELECT session_data FROM django_session WHERE session_key = %(key)s AND expire_date > %(now)s
"""


# The class's name is part of a session's signature.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = sql.run(LIVE_SESSION, {"key": self.session_key, "now": timezone.now()})
        # Django's own reading forgets a key that has no session.
        return self.decode(found[0][0]) if found else super().load()
