"""A site on which every kind of thing has been stored. A new model needs a row here."""

from datetime import date
from types import SimpleNamespace
from uuid import uuid4

from quiz.accounts.models import RecoveryCode, User
from quiz.authoring import drafts
from quiz.authoring.models import Draft
from quiz.bank.models import Question
from quiz.bank.storing import new_written, revise, set_key
from quiz.games.models import Upload
from quiz.lab.models import Experiment
from quiz.mentoring import answering, joining
from quiz.mentoring.models import Dispute, Recheck
from quiz.reports.models import Report
from quiz.review.models import ExamDate, Focus, MockExam
from quiz.study.learners import Learner
from quiz.study.sittings import Sitting, Ticket
from quiz.variations.drawing import vary
from tests.groups import assign, new_set


def use_everything():
    """Mia mentors Ann and Ned with a question of her own. They all study, and so does a guest."""
    mia, ann, ned, olga = map(User.objects.create_user, ("mia", "ann", "ned", "olga"))
    built_in = Question.objects.for_study().first()
    written = new_written(mia.pk)
    revise(written, built_in.current.content)
    set_key(written, built_in.key.marking)
    drafts.copy_of(built_in.current.content, mia.pk)

    mentor = joining.found(mia, "Autumn class", "Mia")
    group = mentor.group
    group.invitations.create(user=olga, sender=mentor)
    members = [joining.admit(group, user, user.username.title()) for user in (ann, ned)]
    assignment = assign(new_set(group, built_in.slug, written.slug))
    for member in members:
        for task in assignment.papers.get(member=member).tasks.all():
            sitting = answering.sitting_of(task)
            answering.record(answering.marked(task, sitting, [sitting.offers[0].field]))
        note = f"{member.name} disagrees"
        Dispute.objects.create(task=task, note=note, reply="See 115.1", replied_by=mentor)
    task.item.upheld.create(question=written, chosen=["9"])
    Recheck.objects.get_or_create(key=built_in.key)

    guest, keys = uuid4(), [built_in.key, vary(built_in.slug, 1)]
    study(Learner(guest=guest), keys)
    for user in (mia, ann, ned):
        RecoveryCode.objects.create(user=user, digest="a secret digest")
        study(Learner(user.pk), keys)
    return SimpleNamespace(mia=mia, ann=ann, ned=ned, olga=olga, guest=guest, keys=keys)


def study(learner, keys):
    owner = {"user_id": learner.user_id, "guest": learner.guest}
    for key in keys:
        sitting = Sitting(key, Ticket.issue(key, learner, 0))
        sitting.record(learner, [sitting.offers[0].field])
    ExamDate.objects.create(day=date(2027, 3, 1), **owner)
    Report.objects.create(title="Zoë", message="No", question=keys[0].version.question, **owner)
    Focus.objects.create(track="targeting", **owner)
    MockExam.objects.create(size=1, **owner).questions.create(number=1, key=keys[0])
    Experiment.objects.create(title=f"Zoë’s “table” 🎲 {learner}"[:100], link=uuid4(), **owner)
    Upload.objects.create(name="match.mtgr", text='turn 1 "Zoë"\r\n', **owner)
    Draft.objects.create(source="% a draft\n", data={"title": None}, **owner)
