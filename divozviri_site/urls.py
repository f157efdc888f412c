from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import set_language

from divozviri_site import errors, views
from divozviri_site.demo import views as demo
from divozviri_site.laptop import views as laptop

demo_entrances = [
    path("teacher/", demo.teacher, name="teacher"),
    path("head/", demo.head, name="head"),
    path("pupil/", demo.pupil, name="pupil"),
    path("parent/", demo.parent, name="parent"),
    path("family/", demo.family, name="family"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    # Tried in order, and most requests are for a table.
    path("", include("lessons.tables.urls")),
    path("healthz", views.health, name="health"),
    path("privacy/", views.privacy, name="privacy"),
    path("laptop/", laptop.laptop, name="laptop"),
    path("laptop/network/", laptop.class_network, name="laptop_network"),
    path("laptop/backup/", laptop.download_backup, name="laptop_backup"),
    path("laptop/restore/", laptop.restore_backup, name="laptop_restore"),
    path("laptop/restore/<slug:key>/", laptop.confirm_restore, name="laptop_confirm"),
    path("laptop/restored/", laptop.restored, name="laptop_restored"),
    path("language/", set_language, name="set_language"),
    path("", include("lessons.classrooms.signin.urls")),
    path("teacher/", include("lessons.accounts.urls")),
    path("", include("lessons.joining.urls")),
    path("classes/", include("lessons.classrooms.urls")),
    path("classes/", include("lessons.assignments.urls")),
    path("", include("lessons.checks.urls")),
    path("home/", include("lessons.journey.urls")),
    path("", include("lessons.paper.urls")),
    path("", include("lessons.reports.urls")),
    path("", include("lessons.homework.urls")),
    path("", include("lessons.families.urls")),
    path("school/", include("lessons.schools.urls")),
    path("demo/", include((demo_entrances, "demo"))),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
