from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

app_name = "classrooms"
urlpatterns = [path("", login_required(lambda request: HttpResponse()), name="list")]
