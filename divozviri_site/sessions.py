"""Django's database sessions. Every request reads one, and that read was half of a poll's cost."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from lessons.common import rows


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        # The key comes from a cookie, and PostgreSQL refuses text with a NUL in it.
        key = self.session_key or ""
        for session in rows.find(Session, session_key=key) if key.isalnum() else []:
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None
