"""Django's own sessions and logins, with the two queries that begin every request prepared."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone

from quiz.accounts.models import User
from quiz.common.prepared import Prepared


@Prepared
def _sessions(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@Prepared
def _users(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)


class SessionStore(db.SessionStore):  # its name is in the salt of every stored session
    def load(self) -> dict[str, Any]:
        for session in _sessions(self.session_key or ""):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()


class Backend(ModelBackend):
    def authenticate(self, *args: Any, **kwargs: Any) -> Any:
        """A wrong password isn't hashed again by Django's backend, which older sessions name."""
        if user := super().authenticate(*args, **kwargs):
            return user
        raise PermissionDenied

    def get_user(self, user_id: Any) -> User | None:
        return next(filter(self.user_can_authenticate, _users(user_id)), None)
