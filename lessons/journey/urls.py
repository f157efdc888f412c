from django.urls import path

from lessons.journey import views

app_name = "journey"
urlpatterns = [path("", views.home, name="home")]
