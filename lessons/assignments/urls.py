from django.urls import path

from lessons.assignments import views

app_name = "assignments"
urlpatterns = [
    path("<id:classroom_id>/assignments/", views.assignments, name="list"),
    path("<id:classroom_id>/assignments/new/", views.assign, name="new"),
    path("<id:classroom_id>/assignments/quick/", views.assign_quickly, name="quick"),
    path("assignment/<id:assignment_id>/", views.assignment_page, name="change"),
    path("assignment/<id:assignment_id>/end/", views.end, name="end"),
]
