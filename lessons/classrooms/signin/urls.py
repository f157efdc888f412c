from django.urls import path

from lessons.classrooms.signin import views

app_name = "signin"
urlpatterns = [
    path("", views.front, name="front"),
    path("class/", views.start, name="start"),
    path("class/<id:pupil_id>/", views.pictures, name="pictures"),
    path("done/", views.done, name="done"),
]
