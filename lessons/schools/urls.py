from django.urls import path, re_path

from lessons.schools.views import staff, totals

app_name = "schools"
urlpatterns = [
    path("", totals.school_page, name="school"),
    re_path(r"^totals\.(?P<extension>xlsx|csv)$", totals.export, name="export"),
    path("class/<id:classroom_id>/hand-on/", staff.hand_on, name="hand_on"),
    path("teachers/", staff.teachers_page, name="teachers"),
    path("teachers/invite/", staff.invite, name="invite"),
    path("teachers/invite/<id:invitation_id>/withdraw/", staff.withdraw, name="withdraw"),
    path("teachers/step-down/", staff.step_down, name="step_down"),
    path("teachers/<id:teacher_id>/make-head/", staff.make_head, name="make_head"),
    path("teachers/<id:teacher_id>/password/", staff.reset, name="reset"),
    path("teachers/<id:teacher_id>/remove/", staff.remove, name="remove"),
    path("record/", staff.record_page, name="record"),
    path("password/<slug:token>/", staff.new_password, name="new_password"),
]
