"""How many games may be begun in an hour by those who have no account.

A class shares one network, so no limit for a network can be small. Instead, once the site is busy
it serves only the networks that have had few games, and one school's guests stop no other's.
"""

from datetime import timedelta

from django.db.models import Count, Q

from lessons.accounts.models import GuestGame
from lessons.common import clock

WINDOW = timedelta(hours=1)
SITE_IS_BUSY_AT = 1000
FROM_A_NETWORK_WHILE_BUSY = 100
ON_THE_SITE = 3000


def take_game(network: str) -> bool:
    """Count a new game. False, and nothing is counted, if it is one too many."""
    games = GuestGame.objects.filter(started_at__range=clock.last(WINDOW)).aggregate(
        here=Count("pk", filter=Q(network=network)), on_site=Count("pk")
    )
    is_busy = games["on_site"] >= SITE_IS_BUSY_AT and games["here"] >= FROM_A_NETWORK_WHILE_BUSY
    if is_busy or games["on_site"] >= ON_THE_SITE:
        return False
    GuestGame.objects.create(network=network)
    return True


def forget_old_games() -> None:
    GuestGame.objects.exclude(started_at__range=clock.last(WINDOW)).delete()
