from django.urls import include, path, re_path

from lessons.reports.views import dashboards, downloads, families, lesson, worksheets

LEAGUE = "(?P<league>sum|number|product)"
FACT = f"{LEAGUE}/(?P<item>[a-z0-9-]+)"

# A page lies under the address of its tab, which is how the tab knows that it is current.
of_a_class = [
    path("results/", dashboards.overview, name="overview"),
    re_path(f"^results/{LEAGUE}/$", dashboards.league_page, name="league"),
    re_path(f"^results/{FACT}/$", dashboards.class_fact, name="fact"),
    path("results/assignments/", dashboards.assignments, name="assignments"),
    path("results/worksheet/", worksheets.choose, name="worksheet"),
    path("results/worksheet.pdf", worksheets.print_out, name="worksheet_pdf"),
    path("results/worksheet/back/", worksheets.come_back, name="worksheets_back"),
    path("results/worksheet/back/<id:sheet_id>/", worksheets.whose, name="sheet"),
    path("results/worksheet/back/<id:sheet_id>/<id:pupil_id>/", worksheets.mark, name="mark_sheet"),
    re_path(
        r"^results/(?P<table>summary|operations|answers)\.(?P<extension>xlsx|csv)$",
        downloads.export,
        name="export",
    ),
    re_path(
        r"^checks/(?P<rows>pupils|questions)\.(?P<extension>xlsx|csv)$",
        downloads.export_checks,
        name="export_checks",
    ),
    path("live/", lesson.lesson, name="live"),
    path("live/goal/", lesson.goal, name="goal"),
    path("parents/", families.parents, name="parents"),
    path("parents/reports.pdf", families.parents_pdf, name="parents_pdf"),
]

of_a_pupil = [
    path("", dashboards.pupil_page, name="pupil"),
    re_path(f"^{FACT}/$", dashboards.pupil_fact, name="pupil_fact"),
    path("game/<id:table_id>/", dashboards.replay, name="replay"),
    path("family/", families.preview, name="parent_preview"),
    path("family.pdf", families.parent_pdf, name="parent_pdf"),
    path("everything.xlsx", downloads.pupil_data, name="pupil_data"),
]

app_name = "reports"
urlpatterns = [
    path("reports/class/<id:classroom_id>/", include(of_a_class)),
    path("reports/pupil/<id:pupil_id>/", include(of_a_pupil)),
    path("family/<slug:token>/", families.parent, name="parent"),
    path("family/<slug:token>/report.pdf", families.own_pdf, name="parent_own_pdf"),
]
