from django.urls import path

from divozviri_site.demo import views

app_name = "demo"
urlpatterns = [
    path("teacher/", views.teacher, name="teacher"),
    path("pupil/", views.pupil, name="pupil"),
    path("parent/", views.parent, name="parent"),
]
