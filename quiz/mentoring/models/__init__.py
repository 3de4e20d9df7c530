from quiz.mentoring.models.assignments import Assignment, Item, Mode, Recheck, Release
from quiz.mentoring.models.disputes import Dispute, UpheldAnswer
from quiz.mentoring.models.groups import Group, Invitation, Membership, Role, Status
from quiz.mentoring.models.papers import Answer, Paper, Task
from quiz.mentoring.models.sets import QuestionSet, SetItem
from quiz.mentoring.models.shares import Share

__all__ = [
    "Answer",
    "Assignment",
    "Dispute",
    "Group",
    "Invitation",
    "Item",
    "Membership",
    "Mode",
    "Paper",
    "QuestionSet",
    "Recheck",
    "Release",
    "Role",
    "SetItem",
    "Share",
    "Status",
    "Task",
    "UpheldAnswer",
]
