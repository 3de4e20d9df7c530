"""What each of a server's workers does in the background, where no visitor waits for it."""

import logging
import time
from itertools import count

from django.db import connection

from quiz.common import database
from quiz.common.tallies import Allowance, unsaved
from quiz.site.expiry import expire

_PAUSE = 2  # seconds
_ROUNDS_AN_HOUR = 60 * 60 // _PAUSE

logger = logging.getLogger(__name__)


def keep_up() -> None:
    failing = False
    for round_ in count():
        try:
            database.mark_in_use()
            unsaved.save()
            # Each hour, the first worker to get here does the work.
            if not round_ % _ROUNDS_AN_HOUR and Allowance.of("expiry", "site", 1, 60).take():
                expire()
        except Exception:
            if not failing:
                logger.exception("The database couldn't be kept up")
            failing = True
            connection.close_if_unusable_or_obsolete()
        else:
            failing = False
        time.sleep(_PAUSE)
