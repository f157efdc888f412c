from django.urls import path, re_path

from lessons.homework.views import adults, phones

app_name = "homework"
urlpatterns = [
    path("app.webmanifest", phones.manifest, name="manifest"),
    path("homework/", phones.tiles, name="phone"),
    path("homework/forget/<id:link_id>/", phones.forget, name="forget"),
    re_path(r"^homework/icon/(?P<tokens>[-\w.]{1,400})/$", phones.icon, name="icon"),
    path("homework/<slug:token>/", phones.tiles, name="link"),
    re_path(
        r"^homework/(?P<token>[-\w]{1,32})/app\.webmanifest$", phones.manifest, name="link_manifest"
    ),
    path("classes/<id:classroom_id>/homework/", adults.of_class, name="links"),
    path("classes/<id:classroom_id>/homework/make/", adults.make_all, name="make_all"),
    path("classes/<id:classroom_id>/homework/slips.pdf", adults.slips, name="slips"),
    path("classes/pupil/<id:pupil_id>/homework/", adults.make, name="make"),
    path("classes/pupil/<id:pupil_id>/homework/revoke/", adults.revoke, name="revoke"),
]
