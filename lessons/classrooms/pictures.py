"""Picture passwords: three different pictures of nine, in order."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle, permutations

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


def free_passwords(taken: Iterable[str]) -> Iterator[str]:
    """Passwords at random, those that nobody has first. There are more than a class has places."""
    uses = Counter(taken)
    passwords = [" ".join(each) for each in permutations(PICTURES, PASSWORD_LENGTH)]
    secrets.SystemRandom().shuffle(passwords)
    return cycle(sorted(passwords, key=uses.__getitem__))
