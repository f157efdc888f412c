from django.urls import include, path

from lessons.classrooms.views import classes, colleagues, erasure, letting_in, lists, pupils

# A page lies under the address of its tab, which is how the tab knows that it is current.
of_a_class = [
    path("pupils/", pupils.roll, name="pupils"),
    path("pupils/add/", lists.add_pupils, name="add_pupils"),
    path("pupils/links/", pupils.parent_links, name="parent_links"),
    path("pupils/unlock/", letting_in.unlock_class, name="unlock_class"),
    path("groups/", classes.groups, name="groups"),
    path("groups/new/", classes.new_group, name="new_group"),
    path("code/", letting_in.code, name="code"),
    path("code/new/", classes.new_code, name="new_code"),
    path("settings/", classes.settings, name="settings"),
    path("settings/next-year/", classes.next_year, name="next_year"),
    path("settings/erase/", erasure.erase_class, name="erase_class"),
    path("settings/teachers/", colleagues.class_teachers, name="teachers"),
    path("settings/teachers/invite/", colleagues.invite_to_class, name="invite_to_class"),
    path(
        "settings/teachers/<id:teacher_id>/remove/",
        colleagues.remove_teacher,
        name="remove_teacher",
    ),
]

of_a_pupil = [
    path("", pupils.pupil_page, name="pupil"),
    path("pictures/", pupils.reset_pictures, name="reset_pictures"),
    path("unlock/", letting_in.unlock, name="unlock"),
    path("archive/", pupils.archive, name="archive"),
    path("move/", pupils.move, name="move"),
    path("parents/", pupils.parent_link, name="parent_link"),
    path("parents/revoke/", pupils.revoke_link, name="revoke_link"),
    path("erase/", erasure.erase_pupil, name="erase_pupil"),
]

app_name = "classrooms"
urlpatterns = [
    path("", classes.class_list, name="list"),
    path("<id:classroom_id>/", include(of_a_class)),
    path("pupil/<id:pupil_id>/", include(of_a_pupil)),
    path("group/<id:group_id>/", classes.group_page, name="group"),
    path("group/<id:group_id>/remove/", classes.disband, name="disband"),
    path("erasing/<id:erasure_id>/", erasure.progress, name="erasure"),
    path("invite/", colleagues.invite, name="invite"),
    path("invite/<id:invitation_id>/withdraw/", colleagues.withdraw, name="withdraw"),
    path("join/<slug:token>/", colleagues.join, name="join"),
]
