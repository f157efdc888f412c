import tempfile
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from divozviri_site import data_folder, failures
from divozviri_site.backups import automatic, contents, restoring, saving, waiting
from divozviri_site.laptop import access
from divozviri_site.laptop.forms import RestoreForm
from divozviri_site.serving import network, switch
from lessons.classrooms.access import is_parent
from lessons.common.web import View, page_or_form


def first_teacher_on_the_laptop(view: View) -> View:
    """A backup holds every class, so it is not for other teachers, nor for the open network."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: str) -> HttpResponseBase:
        if not access.looks_after_laptop(request):
            raise Http404
        try:
            return view(request, **kwargs)
        except failures.MENDABLE as error:
            return _page(request, failures.explain(error))

    return login_required(guarded)


@first_teacher_on_the_laptop
@require_safe
def laptop(request: HttpRequest) -> HttpResponse:
    return _page(request)


@first_teacher_on_the_laptop
@require_POST
def class_network(request: HttpRequest) -> HttpResponse:
    if not (listening := switch.read()):
        return redirect("laptop")
    host = network.EVERYWHERE if "open" in request.POST else network.THIS_COMPUTER
    if host != listening.host:
        switch.ask_for(switch.Listening(host, listening.port))
    if host == network.THIS_COMPUTER:
        messages.success(request, _("The network is closed."))
    return redirect("laptop")


@first_teacher_on_the_laptop
@require_POST
def download_backup(request: HttpRequest) -> FileResponse:
    file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 (the response closes it)
    saving.write(file)
    file.seek(0)
    name = f"divozviri-{timezone.now():%Y-%m-%d}.zip"
    return FileResponse(file, as_attachment=True, filename=name)


@first_teacher_on_the_laptop
@require_POST
def restore_backup(request: HttpRequest) -> HttpResponse:
    form = RestoreForm(request.POST, request.FILES)
    if not form.is_valid():
        return _page(request, str(next(iter(form.errors.values()))[0]))
    with form.open_backup() as file:
        return redirect("laptop_confirm", waiting.hold(file))


@first_teacher_on_the_laptop
@page_or_form
def confirm_restore(request: HttpRequest, key: str) -> HttpResponse:
    """Show what the waiting backup holds, and restore it only at the teacher's word."""
    if not (path := waiting.find(key)):
        messages.info(
            request, _("That backup is no longer waiting. To restore it, choose it again.")
        )
        return redirect("laptop")
    if request.method == "POST" and "restore" not in request.POST:
        waiting.discard()
        messages.info(request, _("Nothing was changed."))
        return redirect("laptop")
    try:
        with path.open("rb") as file, restoring.checked(file) as backup:
            if request.method != "POST":
                comparison = contents.compare(backup)
                rows = comparison.rows_at_home if is_parent(request) else comparison.rows
                context = {"comparison": comparison, "rows": rows, "days": data_folder.BACKUP_DAYS}
                return render(request, "site/confirm_restore.html", context)
            restoring.restore(backup)
    except failures.MENDABLE:
        waiting.discard()
        raise
    waiting.discard()
    logout(request)
    # New workers take up the restored key, and remember nothing of the replaced games.
    if listening := switch.read():
        switch.ask_for(switch.Listening(listening.host, listening.port))
    return redirect("laptop_restored")


@require_safe
def restored(request: HttpRequest) -> HttpResponse:
    """A restore signs everyone out, so this is for whoever sits at the laptop."""
    moment = restoring.last_restored()
    if not (moment and access.is_from_this_computer(request)):
        raise Http404
    context = {"moment": contents.told(moment, contents.school_time_zone())}
    return render(request, "site/restored.html", context)


def _page(request: HttpRequest, problem: str = "") -> HttpResponse:
    listening = switch.read()
    context = {
        "problem": problem,
        "can_switch": listening is not None,
        "is_open": listening and listening.host != network.THIS_COMPUTER,
        "addresses": access.class_addresses(request),
        "backups": automatic.backups(),
        "backup_days": settings.BACKUP_DAYS,
        "data_dir": settings.DATA_DIR,
    }
    return render(request, "site/laptop.html", context)
