from quiz.authoring import drafts
from quiz.bank.storing import new_written, revise, set_key
from tests.access.stating import EVERYONE, MENTOR, Rule

MENTORS = frozenset({MENTOR})


def draft(w):
    return [drafts.copy_of(w.question.current.content, w.mentor.pk).token]


def question(w):
    written = new_written(w.mentor.pk)
    revise(written, w.question.current.content)
    set_key(written, w.question.key.marking)
    return [written.slug]


RULES = {
    "authoring:questions": Rule(get=EVERYONE),
    "authoring:new": Rule(post=EVERYONE),
    "authoring:upload": Rule(post=EVERYONE),
    "authoring:position": Rule(get=MENTORS, post=MENTORS, args=draft),
    "authoring:wording": Rule(get=MENTORS, post=MENTORS, args=draft),
    "authoring:preview": Rule(get=MENTORS, post=MENTORS, args=draft),
    "authoring:discard": Rule(post=MENTORS, args=draft),
    "authoring:question": Rule(get=MENTORS, args=question),
    "authoring:version": Rule(get=MENTORS, args=lambda w: [*question(w), 1]),
    "authoring:edit": Rule(post=MENTORS, args=question),
    "authoring:copy": Rule(post=MENTORS, args=question),
    "authoring:add": Rule(post=MENTORS, args=question, data=lambda w: {"set": w.set.pk}),
    "authoring:delete": Rule(post=MENTORS, args=question),
    "authoring:import": Rule(get=MENTORS, post=MENTORS, args=lambda w: [w.group.pk]),
    "authoring:export": Rule(get=MENTORS, args=lambda w: [w.group.pk, w.set.pk]),
}
