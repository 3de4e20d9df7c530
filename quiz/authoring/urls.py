from django.urls import path

from quiz.authoring.views import editor, questions, sets, taking, uploads

app_name = "authoring"
urlpatterns = [
    path("writing/", questions.questions, name="questions"),
    path("writing/new/", questions.new, name="new"),
    path("writing/upload/", uploads.upload, name="upload"),
    path("writing/drafts/<uuid:token>/", editor.position, name="position"),
    path("writing/drafts/<uuid:token>/wording/", editor.wording, name="wording"),
    path("writing/drafts/<uuid:token>/preview/", editor.preview, name="preview"),
    path("writing/drafts/<uuid:token>/discard/", editor.discard, name="discard"),
    path("writing/questions/<slug:slug>/", questions.question, name="question"),
    path("writing/questions/<slug:slug>/<int:number>/", questions.question, name="version"),
    path("writing/questions/<slug:slug>/edit/", questions.edit, name="edit"),
    path("writing/questions/<slug:slug>/copy/", questions.copy, name="copy"),
    path("writing/questions/<slug:slug>/add/", questions.add_to_set, name="add"),
    path("writing/questions/<slug:slug>/delete/", questions.delete, name="delete"),
    path("lab/<uuid:token>/question/", taking.from_lab, name="from-lab"),
    path("games/<uuid:token>/<int:number>/<int:moment>/", taking.from_game, name="from-game"),
    path("groups/<int:group>/sets/import/", sets.import_, name="import"),
    path("groups/<int:group>/sets/<int:pk>/export/", sets.export, name="export"),
]
