from quiz.reports.templatetags.reports import signer
from tests.access.rules_lab import OWNER, position
from tests.access.stating import EVERYONE, Rule


def key(world):
    return [signer().sign(str(world.question.key_id))]


def words(world):
    return {"message": "The ruling is wrong."}


RULES = {
    "reports:question": Rule(get=EVERYONE, post=EVERYONE, args=key, data=words),
    "reports:ruling": Rule(get=OWNER, post=OWNER, args=position, data=words),
    "reports:sent": Rule(get=EVERYONE),
}
