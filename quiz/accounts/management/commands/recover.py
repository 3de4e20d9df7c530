from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from quiz.accounts.models import User
from quiz.accounts.recovery import one_time_path
from quiz.common.commands import FizzleCommand


class Command(FizzleCommand):
    help = (
        "Print a one-time link with which a user can choose a new password\n\n"
        "It works once, within three days. Whoever holds it can enter the account, so give it "
        "only to the account's owner, and never to their mentor."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        known = User.objects.filter(username__iexact=username.strip(), is_active=True)
        user = known.first() if username.isprintable() else None
        if user is None:
            raise CommandError(f'No active account is named "{username}".')
        self.stdout.write(settings.PUBLIC_URL + one_time_path(user))
        if not settings.PUBLIC_URL:
            self.stderr.write("Put the site's address in front of that path.", style_func=str)
