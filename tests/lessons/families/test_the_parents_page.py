from datetime import timedelta
from unittest.mock import patch

import pytest
from django.urls import reverse
from django.utils import timezone

from lessons.answers.models import Answer
from lessons.classrooms.classes import change_class
from lessons.classrooms.models import Pupil
from lessons.classrooms.pupils import change_pupil
from lessons.families.practice import choices_for
from lessons.journey.plans import plan_for
from lessons.reports.parents.report import family_reports
from tests.support.cast import call
from tests.support.confirming import OpenForm, confirm
from tests.support.journeys import knows_the_rules, placed, text_of
from tests.support.pdfs import pages_of


def url(name, child):
    return reverse(f"families:{name}", args=[child.pk])


def fresh(child):
    return Pupil.objects.get(pk=child.pk)


def overview(client):
    return text_of(client.get(reverse("families:home")).text)


def choose(client, child, practice="", minutes=15):
    return client.post(url("practice", child), {"practice": practice, "minutes": minutes})


def change(client, child, **changes):
    form = {"given_name": child.given_name, "age": child.age, "highest_number": 9} | changes
    return client.post(url("child_settings", child), form, follow=True)


def in_days(days):
    return patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(days))


def test_the_page_has_each_child_s_own_report(as_parent, family, elder):
    call(elder, "product", "H3 T4", 12)
    change_pupil(elder, last_seen=timezone.now(), seconds_that_day=400)
    [report], page = family_reports(family, [elder]), overview(as_parent)
    assert all(" ".join(sentence.split()) in page for sentence in report.sentences)
    assert "6 of 15 min" in page
    assert (page.count("a day of play"), page.count("No games yet")) == (1, 1)
    assert "Five minutes at home" in as_parent.get(url("child", elder)).text
    assert len(pages_of(as_parent.get(url("report_pdf", elder)).content)) == 1


def test_a_child_who_only_looked_in_is_not_said_to_have_stopped_playing(as_parent, family):
    family.pupils.update(last_seen=timezone.now())
    assert overview(as_parent).count("No games yet") == 2


def test_the_daily_time_is_each_child_s_own(as_parent, family, younger, elder):
    choose(as_parent, younger, minutes=5)
    family.pupils.update(last_seen=timezone.now(), seconds_that_day=300)
    plans = [plan_for(fresh(each)) for each in (younger, elder)]
    assert [(each.child.daily_minutes, each.is_over) for each in plans] == [(5, True), (15, False)]


def test_a_choice_is_one_child_s_and_takes_the_place_of_the_last(as_parent, younger, elder):
    for choice in "number", "england-1-bonds", "england-1-bonds":
        choose(as_parent, elder, choice)
    assert [each.work.topic for each in plan_for(elder).errands] == ["england-1-bonds"]
    assert (elder.assignments.count(), plan_for(younger).errand) == (2, None)
    assert "Number bonds within 10 · your choice" in overview(as_parent)
    choose(as_parent, elder)
    assert (plan_for(elder).errand, plan_for(elder).league) == (None, "product")


@pytest.mark.one_database
@pytest.mark.parametrize("highest", [3, 9])
def test_all_that_is_offered_reaches_the_child(as_parent, younger, highest):
    change_pupil(younger, highest_number=highest)
    offered = [slug for _heading, rows in choices_for(fresh(younger))[1:] for slug, _title in rows]
    assert len(offered) > 3
    for slug in offered:
        assert choose(as_parent, younger, slug).status_code == 302
        work = plan_for(fresh(younger)).errand.work
        assert slug in (work.topic, work.league)


def test_a_choice_that_the_settings_cut_off_is_said_to_wait(as_parent, family, elder):
    choose(as_parent, elder, "england-4-table-of-12")
    change_class(family, tables_to_twelve=False)
    assert "so it waits" in overview(as_parent)
    assert choose(as_parent, elder, "england-4-table-of-12", minutes=10).status_code == 302


def test_a_longer_time_gives_no_shorter_day(as_parent, elder):
    knows_the_rules(elder)
    placed(elder, "product")
    calls = []
    for minutes in 5, 10, 15, 20:
        choose(as_parent, elder, minutes=minutes)
        calls.append(sum(each.offer.calls for each in plan_for(fresh(elder)).steps))
    assert 0 < calls[0] < calls[-1]
    assert calls == sorted(calls)


def test_a_child_grows_a_year_after_the_age_was_stated(younger):
    with in_days(364):
        assert (younger.age, younger.grade) == (6, 1)
    with in_days(731):
        assert (younger.age, plan_for(younger).league) == (8, "product")
    with in_days(-400):
        assert younger.age == 6


def test_saving_other_settings_does_not_put_off_the_next_year(as_parent, younger):
    change_pupil(younger, age_stated_on=younger.age_stated_on - timedelta(300))
    change(as_parent, younger, given_name="Лариса")
    with in_days(70):
        assert (fresh(younger).given_name, fresh(younger).age) == ("Лариса", 7)
    change(as_parent, younger, age=8)
    with in_days(70):
        assert fresh(younger).age == 8


def test_a_child_cannot_be_given_a_sibling_s_name(as_parent, younger):
    assert "called Остап already" in change(as_parent, younger, given_name="Остап", age=8).text
    assert (fresh(younger).given_name, fresh(younger).age) == ("Леся", 6)


def test_a_name_stays_text(as_parent, at_home, younger):
    change(as_parent, younger, given_name="<b>Леся")
    for page in at_home.get("/"), as_parent.get(reverse("families:home")):
        assert "&lt;b&gt;Леся" in page.text
        assert "<b>Леся" not in page.text


def test_a_parent_turns_pictures_on_sees_them_and_changes_them_once(as_parent, younger):
    shown = text_of(change(as_parent, younger, needs_pictures="on").text)
    assert younger.pictures in shown
    form = OpenForm(as_parent, url("new_pictures", younger))
    form.send()
    assert younger.pictures != fresh(younger).pictures
    assert fresh(younger).pictures in text_of(form.send().text)


def test_the_family_s_settings_reach_the_plan(as_parent, younger):
    form = {"time_zone": "Europe/London", "sound": "off", "horde_opened": "on"}
    as_parent.post(reverse("families:settings"), form)
    assert plan_for(fresh(younger)).day.rules.horde_is_open
    assert fresh(younger).classroom.time_zone == "Europe/London"


def test_a_child_s_data_is_exported_and_erased_and_the_sibling_s_stays(
    transactional_db, as_parent, younger, elder
):
    for child in younger, elder:
        call(child, "sum", "H3 T4", 7)
    choose(as_parent, younger, "number")
    assert as_parent.get(url("child_data", younger)).getvalue().startswith(b"PK")
    form = OpenForm(as_parent, url("erase_child", younger))
    assert "Erased for good" in form.send().text
    assert "Nothing was changed" in form.send().text
    assert [each.pupil for each in Answer.objects.all()] == list(Pupil.objects.all()) == [elder]
    assert 'name="child_1"' in confirm(as_parent, url("erase_child", elder)).text
