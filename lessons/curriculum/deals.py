"""The rules lessons: set deals, played step by step.

Hold the Line deals two cards of each pile to the pupil, two to the bot, and lays one open.
Horde deals four to the pupil, then four to the bot.
"""

from games.cards import Cards, read_cards
from lessons.curriculum.lessons import Cue, RulesLesson
from lessons.curriculum.text import gettext_noop

PUPIL, BOT = 0, 1


def _piles(*piles: str) -> tuple[Cards, ...]:
    return tuple(read_cards(pile.split()) for pile in piles)


MAKE_A_CREATURE = RulesLesson(
    slug="make-a-creature",
    title=gettext_noop("Make a creature"),
    art="icon-cards",
    game="hold_the_line",
    piles=_piles("H2 H3  H1 H1  H1", "T1 T2  T1 T1  T1"),
    cues=(
        Cue(BOT, "lay H1 T1"),
        Cue(
            PUPIL, "lay H2 T1", gettext_noop("Make a stronger creature: tap the cards with stars.")
        ),
        Cue(BOT, "stop"),
        Cue(PUPIL, "lay H3 T2", gettext_noop("Now you attack! Lay all your cards, and you win.")),
        Cue(BOT, "take"),
    ),
)
ATTACK_AND_DEFEND = RulesLesson(
    slug="attack-and-defend",
    title=gettext_noop("Attack and defend"),
    art="icon-shield",
    game="hold_the_line",
    piles=_piles("H2 H5  H2 H1  H1  H1 H3", "T2 T3  T1 T4  T1"),
    cues=(
        Cue(BOT, "lay H2 T1"),
        Cue(PUPIL, "lay H2 T2", gettext_noop("An attack! Defend with a stronger creature.")),
        Cue(BOT, "lay T4"),
        Cue(PUPIL, "lay H5", gettext_noop("Cover your head with a bigger one.")),
        Cue(BOT, "stop"),
        Cue(PUPIL, "lay H3 T3", gettext_noop("You held the line! Now you attack.")),
        Cue(BOT, "take"),
    ),
)
OPEN_CARDS = RulesLesson(
    slug="open-cards",
    title=gettext_noop("Open cards"),
    art="icon-take",
    game="hold_the_line",
    piles=_piles("H1 H2  H5 H3  H6  H1", "T1 T3  T4 T3  T1  T1"),
    cues=(
        Cue(BOT, "lay H3 T3"),
        Cue(PUPIL, "lay H6* T3", gettext_noop("A defender may use the open cards too.")),
        Cue(BOT, "stop"),
        Cue(PUPIL, "lay H2 T1", gettext_noop("An attacker lays only from the hand.")),
        Cue(BOT, "lay H5 T1"),
        Cue(PUPIL, "stop", gettext_noop("Nothing stronger? Stop the attack.")),
        Cue(BOT, "lay H1 T4"),
        Cue(PUPIL, "take", gettext_noop("Nothing to defend with? Take the cards.")),
    ),
)
FIERCE_BEASTS = RulesLesson(
    slug="fierce-beasts",
    title=gettext_noop("Fierce beasts"),
    art="icon-flame",
    game="hold_the_line",
    piles=_piles("H5 H9  H4 H1  H1", "T5 T1  T4 T2  T2"),
    cues=(
        Cue(BOT, "lay H4 T4"),
        Cue(PUPIL, "lay H5 T5", gettext_noop("Five and five make ten: a fierce beast!")),
        Cue(BOT, "stop"),
        Cue(PUPIL, "lay H9 T1", gettext_noop("Nine and one make ten too. Attack!")),
        Cue(BOT, "take"),
    ),
)
THE_SERPENT = RulesLesson(
    slug="the-serpent",
    title=gettext_noop("The serpent"),
    art="serpent",
    game="hold_the_line",
    piles=_piles("H2 S  H2 H1  H1", "T1 T3  T2 T4  T1"),
    cues=(
        Cue(PUPIL, "lay H2 T1", gettext_noop("Attack, and keep the serpent for later.")),
        Cue(BOT, "lay H2 T2"),
        Cue(PUPIL, "lay T3", gettext_noop("Cover your tail with a bigger one.")),
        Cue(BOT, "lay T4"),
        Cue(PUPIL, "lay S", gettext_noop("Lay the serpent. It is very strong!")),
        Cue(BOT, "take"),
    ),
)
HORDE = RulesLesson(
    slug="horde",
    title=gettext_noop("Gather a horde"),
    art="game-horde",
    game="horde",
    piles=_piles("H2 H3 T9 T9  H1 H1 T7 T8"),
    cues=(
        Cue(BOT, "lay H1 T7"),
        Cue(PUPIL, "lay H2", gettext_noop("Make it stronger with one card, and it is yours.")),
        Cue(PUPIL, "bank H1 T9", gettext_noop("These two make ten. Put them in your horde!")),
        Cue(PUPIL, "bank H3 T7", gettext_noop("One more fierce beast! The biggest horde wins.")),
        Cue(PUPIL, "lay H2 T9", gettext_noop("You lead. Lay a head and a tail.")),
        Cue(BOT, "lay T8"),
        Cue(BOT, "bank H2 T8"),
        Cue(BOT, "bank H1 T9"),
    ),
)
SNATCH = RulesLesson(
    slug="snatch",
    title=gettext_noop("Serpents in the horde"),
    art="serpent",
    game="horde",
    piles=_piles("H2 H3 T9 S  H1 H1 T7 T8  S"),
    cues=(
        Cue(BOT, "lay H1 T7"),
        Cue(PUPIL, "snatch", gettext_noop("A serpent snatches the cards on the table!")),
        Cue(PUPIL, "bank H1 T9", gettext_noop("These two make ten. Put them in your horde!")),
        Cue(PUPIL, "bank H3 T7", gettext_noop("One more fierce beast! The biggest horde wins.")),
        Cue(PUPIL, "bank S S", gettext_noop("Two serpents in your horde win at once!")),
    ),
)
RULES = (MAKE_A_CREATURE, ATTACK_AND_DEFEND, OPEN_CARDS, FIERCE_BEASTS, THE_SERPENT, HORDE, SNATCH)
