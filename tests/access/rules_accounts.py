from quiz.accounts.recovery import one_time_path
from tests.access.stating import EVERYONE, SIGNED_IN, Rule

OPEN_FORM = Rule(get=EVERYONE, post=EVERYONE)
OWN_FORM = Rule(get=SIGNED_IN, post=SIGNED_IN)

RULES = {
    "accounts:signup": OPEN_FORM,
    "accounts:login": OPEN_FORM,
    "accounts:logout": Rule(post=EVERYONE),
    "accounts:recover": OPEN_FORM,
    # The link itself is the proof.
    "accounts:reset": Rule(
        get=EVERYONE, post=EVERYONE, args=lambda w: one_time_path(w.candidate).split("/")[-3:-1]
    ),
    "accounts:account": Rule(get=SIGNED_IN),
    "accounts:download": Rule(get=SIGNED_IN),
    "accounts:delete": OWN_FORM,
    "accounts:password": OWN_FORM,
    "accounts:recovery-code": OWN_FORM,
    "accounts:time-zone": OWN_FORM,
}
