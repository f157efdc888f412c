from django.urls import path

from lessons.joining.views import account, by_mail

app_name = "joining"
urlpatterns = [
    path("sign-up/", by_mail.sign_up, name="sign_up"),
    path("sign-up/<slug:token>/", by_mail.finish_sign_up, name="finish_sign_up"),
    path("letter-sent/", by_mail.letter_sent, name="letter_sent"),
    path("recover/", by_mail.RecoveryView.as_view(), name="recover"),
    path(
        "recover/<slug:uidb64>/<slug:token>/",
        by_mail.NewPasswordView.as_view(),
        name="new_password",
    ),
    path("account/", account.account, name="account"),
    path("account/email/", by_mail.change_email, name="change_email"),
    path("account/email/remove/", account.remove_email, name="remove_email"),
    path("account/email/<slug:token>/", by_mail.confirm_email, name="confirm_email"),
    path("account/data.zip", account.export, name="export"),
    path("account/erase/", account.erase, name="erase"),
    path("account/erased/", account.erased, name="erased"),
]
