"""How many letters may be asked for in an hour, for each purpose.

Each limit is well under the next wider one, so that one sender cannot use up what others share.
"""

from datetime import timedelta
from zlib import crc32

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from lessons.common import clock
from lessons.joining.models import Letter

WINDOW = timedelta(hours=1)
TO_AN_ADDRESS_FROM_A_NETWORK = 3
TO_AN_ADDRESS = 10
FROM_A_DEVICE = 10
# A staff meeting, or a parents' evening, is one network.
FROM_A_NETWORK = 60
# Past this, the site serves only a network's first few letters, so a flood leaves room for others.
SITE_IS_BUSY_AT = 200
FROM_A_NETWORK_WHILE_BUSY = 2
ON_THE_SITE = 400


def take(letter: Letter) -> Letter:
    """Save the letter, or refuse it. If its form has been here before, return that one's letter."""
    # A flood that is being refused never takes the lock for writing, which pupils' answers need.
    if earlier := _check(letter):
        return earlier
    with transaction.atomic():
        if connection.vendor == "postgresql":  # SQLite has one writer anyway.
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(__name__.encode())])
        if earlier := _check(letter):
            return earlier
        letter.save()
    return letter


def remove_expired() -> None:
    Letter.objects.exclude(pk__in=_recent()).delete()


def _recent() -> QuerySet[Letter]:
    return Letter.objects.filter(asked_at__range=clock.last(WINDOW))


def _check(letter: Letter) -> Letter | None:
    alike = _recent().filter(purpose=letter.purpose)
    address, network = Q(address=letter.address), Q(network=letter.network)
    if letter.form and (earlier := alike.filter(address, form=letter.form).first()):
        return earlier
    sent = alike.aggregate(
        to_address_from_network=Count("pk", filter=address & network),
        to_address=Count("pk", filter=address),
        from_device=Count("pk", filter=Q(device=letter.device) & ~Q(device="")),
        from_network=Count("pk", filter=network),
        on_site=Count("pk"),
    )
    if refusal := _refusal(**sent):
        raise ValidationError(refusal, code="throttled")
    return None


def _refusal(
    to_address_from_network: int, to_address: int, from_device: int, from_network: int, on_site: int
) -> str:
    if to_address_from_network >= TO_AN_ADDRESS_FROM_A_NETWORK or to_address >= TO_AN_ADDRESS:
        return _(
            "Several letters have gone to this address already. "
            "Open the latest, which may be among the spam, or try again in an hour."
        )
    if from_device >= FROM_A_DEVICE:
        return _("Too many letters were asked for from this device. Try again in an hour.")
    if from_network >= FROM_A_NETWORK:
        return _("Too many letters were asked for from your network. Try again in an hour.")
    is_busy = on_site >= SITE_IS_BUSY_AT and from_network >= FROM_A_NETWORK_WHILE_BUSY
    if is_busy or on_site >= ON_THE_SITE:
        return _("This site has sent all the letters that it may for now. Try again in an hour.")
    return ""
