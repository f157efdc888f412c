"""The printout, as a job makes it. Only a job's process loads fpdf2, which is large."""

from lessons.classrooms.models import Classroom
from lessons.classrooms.pupils import pupils_of
from lessons.homework import links


def slips(classroom_id: int, link_ids: list[int]) -> bytes:
    from lessons.homework.slips import slips_pdf

    classroom = Classroom.objects.get(pk=classroom_id)
    made = {pk: link for pk, link in links.in_class(classroom).items() if link.pk in link_ids}
    return slips_pdf([made[pupil.pk] for pupil in pupils_of(classroom) if pupil.pk in made])
