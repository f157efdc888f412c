from django.contrib.auth.views import LogoutView
from django.urls import path

from lessons.accounts import views

# Django draws the template only when `next` is the sign-out itself.
sign_out = LogoutView.as_view(next_page="signin:front", template_name="page.html")

app_name = "accounts"
urlpatterns = [
    path("setup/<slug:token>/", views.setup, name="setup"),
    path("sign-in/", views.SignInView.as_view(), name="sign_in"),
    path("sign-out/", sign_out, name="sign_out"),
    path("password/", views.ChangePasswordView.as_view(), name="password"),
]
