from django.dispatch import Signal

# Sent with `user_id` and `latest`, how many are wanted. A receiver returns, as
# `quiz.review.history.Homework`, the work that mentors set whose marks that user may know.
find_homework = Signal()
