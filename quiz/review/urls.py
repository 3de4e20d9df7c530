from django.urls import path

from quiz.review.views import mocks, studying

app_name = "review"
urlpatterns = [
    path("", studying.home, name="home"),
    path("study/", studying.study, name="study"),
    path("study/now/", studying.now, name="now"),
    path("study/next/", studying.now, {"may_rest": True}, name="next"),
    path("study/again/<slug:slug>/", studying.again, name="again"),
    path("progress/", studying.progress, name="progress"),
    path("mock-exams/", mocks.mocks, name="mocks"),
    path("mock-exams/<uuid:token>/", mocks.mock, name="mock"),
    path("mock-exams/<uuid:token>/submit/", mocks.submit, name="mock-submit"),
    path("mock-exams/<uuid:token>/clock/", mocks.clock, name="mock-clock"),
    path("mock-exams/<uuid:token>/<int:number>/", mocks.question, name="mock-question"),
]
