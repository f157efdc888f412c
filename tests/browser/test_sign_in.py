from playwright.sync_api import expect

from tests.support.browsing import axe_violations, overflow, sign_in_pupil, tap_pictures


def test_the_device_remembers_the_class_and_never_the_pupil(page, pupil):
    sign_in_pupil(page, pupil)
    page.get_by_role("button", name="I’m done").click()
    expect(page.get_by_role("link", name=pupil.short_name)).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name=pupil.short_name)).to_be_visible()
    expect(page.get_by_role("button", name="I’m done")).to_have_count(0)


def test_the_pad_works_with_no_javascript(device, pupil):
    page = device(java_script_enabled=False)
    sign_in_pupil(page, pupil)
    expect(page.get_by_role("button", name="I’m done")).to_be_visible()


def test_a_second_tap_takes_a_picture_back(page, pupil):
    page.goto(f"/class/?code={pupil.classroom.code}")
    page.get_by_role("link", name=pupil.short_name).click()
    assert overflow(page) == (0, 0)
    assert axe_violations(page) == []
    first, second, third = pupil.pictures.split()
    tap_pictures(page, [second, second, first, second, third])
    page.wait_for_url("**/home/")


def test_an_idle_pupil_is_signed_out(page, pupil):
    page.clock.install()
    sign_in_pupil(page, pupil)
    page.wait_for_load_state()
    page.clock.fast_forward("10:01")
    expect(page.get_by_role("link", name=pupil.short_name)).to_be_visible()
    pupil.refresh_from_db()
    assert not pupil.is_signed_in
