"""Picture passwords: three different pictures of nine, in order."""

import secrets

from django.utils.translation import gettext_lazy as _

PICTURES = {
    "sun": _("sun"),
    "apple": _("apple"),
    "house": _("house"),
    "ball": _("ball"),
    "car": _("car"),
    "flower": _("flower"),
    "boat": _("boat"),
    "mushroom": _("mushroom"),
    "umbrella": _("umbrella"),
}
PASSWORD_LENGTH = 3


def draw_password() -> str:
    return " ".join(secrets.SystemRandom().sample(list(PICTURES), PASSWORD_LENGTH))
