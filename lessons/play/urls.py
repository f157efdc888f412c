from django.urls import path

from lessons.play.views import choosing, lobby, seat, teacher

app_name = "play"
urlpatterns = [
    path("play/", choosing.new, name="new"),
    path("play/together/", choosing.together, name="together"),
    path("play/invitation/", choosing.invitation, name="invitation"),
    path("play/<int:table_id>/join/", choosing.join, name="join"),
    path("play/<int:table_id>/<int:number>/", seat.seat, name="seat"),
    path("play/<int:table_id>/<int:number>/poll/", seat.poll, name="poll"),
    path("play/<int:table_id>/<int:number>/pupils/", lobby.take_a_seat, name="names"),
    path(
        "play/<int:table_id>/<int:number>/pupils/<int:pupil_id>/",
        lobby.take_a_seat,
        name="pictures",
    ),
    path("classes/<int:classroom_id>/tables/", teacher.tables, name="teacher_tables"),
]
