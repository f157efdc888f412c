"""The pages of progress, with the test in the runner's place."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from lessons.classrooms import erasure
from lessons.common.jobs import progress, runners, views
from lessons.common.jobs.store import Queue, State
from tests.support.browsing import (
    PHONE,
    SCREENSHOTS,
    TABLET,
    axe_violations,
    overflow,
    share_session,
)


@pytest.fixture(autouse=True)
def _no_runner_yet(settings, monkeypatch, tmp_path):
    settings.JOB_RUNNER, settings.DATA_DIR = "no_such_module", tmp_path
    monkeypatch.setattr(runners, "_start_runner", lambda queue: None)
    monkeypatch.setitem(views.PATIENCE_SECONDS, Queue.SHORT, 0)


def look_at(page, name):
    for width, height in (TABLET, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        assert overflow(page)[0] <= 0
        if SCREENSHOTS:
            page.screenshot(path=f"{SCREENSHOTS}/job-{name}-{width}.png")
    assert axe_violations(page) == []


def half_do(job):
    (job.folder / State.WAITING).rename(job.folder / State.RUNNING)
    (job.folder / progress.FILE).write_bytes(b"." * 50)


def test_a_long_download_begins_by_itself_with_no_javascript(device, as_teacher, pupil):
    page = device(java_script_enabled=False)
    share_session(page, as_teacher)
    page.goto(reverse("classrooms:pupil", args=[pupil.pk]))
    page.locator("a[href$='everything.xlsx']").evaluate("link => link.click()")
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    with page.expect_download() as download:
        Queue.SHORT.jobs()[0].run()
    assert download.value.suggested_filename == "All data Ґудзик Мар’яна.xlsx"
    expect(page.get_by_text("The file is ready")).to_be_visible()
    page.get_by_role("link", name="Back").click()
    page.wait_for_url(f"**/pupil/{pupil.pk}/")


def test_the_pages_of_progress_fit_and_pass_axe(device, as_teacher, teacher, pupil, monkeypatch):
    for module in ("common.jobs.views", "classrooms.views.erasure"):
        monkeypatch.setattr(f"lessons.{module}.REFRESH_SECONDS", 600)
    page = device(language="uk")
    share_session(page, as_teacher)
    page.goto(reverse("reports:export", args=[pupil.classroom_id, "answers", "xlsx"]))
    half_do(Queue.SHORT.jobs()[0])
    page.reload()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "50")
    look_at(page, "export")
    page.goto(reverse("classrooms:erasure", args=[erasure.begin(pupil, teacher).pk]))
    half_do(Queue.ERASING.jobs()[0])
    page.reload()
    look_at(page, "erasure")
    page.goto(reverse("classrooms:list"))
    look_at(page, "classes")
