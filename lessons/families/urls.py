from django.urls import include, path

from lessons.families.views import children, home

of_a_child = [
    path("", children.report, name="child"),
    path("report.pdf", children.report_pdf, name="report_pdf"),
    path("practice/", children.practise, name="practice"),
    path("settings/", children.settings, name="child_settings"),
    path("settings/unlock/", children.unlock, name="unlock"),
    path("settings/pictures/", children.new_pictures, name="new_pictures"),
    path("settings/everything.xlsx", children.all_data, name="child_data"),
    path("settings/erase/", children.erase, name="erase_child"),
]

app_name = "families"
urlpatterns = [
    path("teacher/setup/<slug:token>/family/", home.setup, name="setup"),
    path("parent/", home.home, name="home"),
    path("parent/add/", home.add, name="add"),
    path("parent/hand-over/", home.hand_over, name="hand_over"),
    path("parent/settings/", home.settings, name="settings"),
    path("parent/settings/devices/", home.forget_devices, name="forget_devices"),
    path("parent/child/<id:pupil_id>/", include(of_a_child)),
]
