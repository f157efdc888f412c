"""The names of leagues, games and bots, in the user's language."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.leagues import League

LEAGUE_NAMES = {
    League.SUM.value: _("Sum league"),
    League.NUMBER.value: _("Number league"),
    League.PRODUCT.value: _("Product league"),
}
GAME_NAMES = {"hold_the_line": _("Hold the Line"), "horde": _("Horde")}
BOT_NAMES = {
    "gentle": pgettext_lazy("a bot's name", "Fluffy"),
    "steady": pgettext_lazy("a bot's name", "Cog"),
    "sharp": pgettext_lazy("a bot's name", "Spark"),
}
