from django.urls import path

from lessons.accounts import views

app_name = "accounts"
urlpatterns = [
    path("setup/<slug:token>/", views.setup, name="setup"),
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("password/", views.password, name="password"),
]
