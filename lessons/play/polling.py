"""How often a table's page asks for news. It asks seldom where little can change."""

from games.cards import SERPENT
from games.views import HoldTheLineView
from lessons.play.match import Match
from lessons.play.models import Seat, TableKind

# In seconds. The last is for the teacher's word, and keeps a player from counting as away.
SOON, WATCHING, SELDOM = 1, 2, 5


def seconds_between_polls(match: Match, seat: Seat) -> int | None:
    """None if only this device can change the table."""
    table = match.table
    if table.ended_at or table.classroom_id is None:
        return None
    if table.is_paused:
        return WATCHING
    if table.kind != TableKind.LIVE:
        return SELDOM if table.kind == TableKind.ONE_DEVICE else None
    if not table.is_dealt:
        return SOON
    if seat.question or seat.character:
        return SELDOM
    if seat in match.awaited():
        # From the deal alone: anything finer would tell who holds a serpent.
        may_be_snatched = table.game == "horde" and SERPENT in table.piles.split()
        return WATCHING if may_be_snatched else SELDOM
    return SOON if _is_likely_next(match, seat) else WATCHING


def _is_likely_next(match: Match, seat: Seat) -> bool:
    game = match.game
    view = game.view(seat.number)
    if isinstance(view, HoldTheLineView) and seat.number in (view.attacker, view.defender):
        return True
    following = (match.seats[each] for each in game.going_left_from(game.left_of(game.turn or 0)))
    return seat == next(each for each in following if not each.character)
