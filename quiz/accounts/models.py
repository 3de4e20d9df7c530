from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """A username and a password. No account needs an email address."""

    REQUIRED_FIELDS = []
