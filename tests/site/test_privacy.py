"""A new field fails here until the privacy page says what it holds."""

from django.apps import apps
from django.urls import reverse

# Words of the page, and the fields that they stand for.
COVERED = {
    "given name and family name": "Pupil given_name family_name",
    "the class and groups": "Pupil classroom; Group_pupils group pupil",
    "own creature, the date added, and whether": "Pupil head tail created_at is_archived",
    "has a namesake": "Pupil has_namesake",
    "How many letters of the family name": "Pupil family_letters namesake_number",
    "hash of the former name": "FormerName classroom pupil fingerprint",
    "The picture password": "Pupil pictures failed_tries locked_until",
    "Whether the pupil is signed in": "Pupil is_signed_in last_seen seconds_that_day",
    "in class and at home": "Pupil last_in_class seconds_out_of_class",
    "has a seat at a shared device": "Pupil seated_at",
    "settings for the pupil": "Pupil extra_seconds timing_off pictures_on highest_number "
    "no_serpents",
    "the age that a parent gave": "Pupil stated_age age_stated_on own_minutes needs_pictures",
    "that a grown-up sat there": "Seat is_grown_up",
    "picked as a companion": "Pupil companion",
    "picture hints, reading aloud": "Pupil reads_aloud",
    "Whether its pupils have sound": "Classroom sound",
    "comment for the parents": "Pupil comment; ParentLink pupil token created_at",
    "link for playing at home": "ChildLink pupil token created_at",
    "Each question asked": "Round pupil key started_at; Question round turn open_in intent pupil "
    "league kind skill cards source assignment asked_at;"
    "Answer question pupil assignment league kind skill cards source",
    "Each answer": "Question shown shown_by tries last_typed is_solved; Answer attempt classroom "
    "right_value typed_value is_right slip shown shown_by is_wild is_credit milliseconds "
    "answered_at day",
    "how well each fact is known": "StoredMastery pupil league state day version;"
    "DailyMastery pupil league day facts",
    "totals for each day": "DailyTotal pupil league day assignment_number skill slip answers "
    "right helped wild credits",
    "Each lesson or practice": "Sitting pupil teacher assignment kind league lesson examples_seen "
    "round seat started_at ended_at cleared",
    "place and length in the day’s plan": "Sitting step planned is_eased calls misses seconds",
    "its settings and times, the deal": "Table after kind game league classroom lesson way_back "
    "most_calls rules_version piles first seed version created_at changed_at paused_until ended_at;"
    "Pause classroom until",
    "which rival": "Seat rival",
    "whether a creature grew": "Answer grew_to",
    "shared egg is painted": "ClassGoal classroom filled counted_until counted_days "
    "stripes hatched_on",
    "who sat where": "Seat acted_at table number pupil is_guest bot league "
    "assignment round called passed_on seen_at score;"
    "StoredMove table number seat notation by_bot",
    "Each check given": "Copy of_check pupil letter questions is_absent round typed finished_at "
    "paper_misses",
    "Each worksheet printed": "PrintedSheet classroom pupil code questions day;"
    "SheetMarks sheet pupil round missed untried",
    "In a timed check": "Copy has_limit practised showing out_of_time interrupted",
    "Its checks": "Check classroom name league size tables highest forms is_open created_at day "
    "operation is_within_ten is_timed",
    "Its name, code, grade": "Classroom name code grade time_zone daily_minutes created_at;"
    "Classroom is_family;"
    "Classroom_teachers classroom teacher; Group classroom name",
    "which games are open": "Classroom serpents_opened horde_opened",
    "whether its tables go on to 12": "Classroom tables_to_twelve",
    "the topic or what else": "Assignment topic",
    "last carried into a new year": "Classroom carried_over_at",
    "last showed its code": "Classroom code_shown_at",
    "wrong class codes": "WrongCode typed_at digest device network",
    "Its assignments": "Assignment classroom group pupil league game lesson tables lowest highest "
    "serpents practice_only goal counts minutes starts due created_at ended_at",
    "a hash of the password": "Teacher name username password last_login is_first role school;"
    "School name",
    "once its owner has confirmed it": "Teacher email",
    "An address that waits to be confirmed": "Link digest email teacher role created_at",
    "For each letter": "Letter purpose address network device form asked_at is_sent",
    "Invitations to colleagues": "Invitation token inviter classroom created_at",
    "The record of what a head has done": "Entry school deed at head head_name teacher "
    "teacher_name classroom former_names token used_at; Entry_witnesses entry teacher",
    "by day and by month": "Tally pupil league is_month day answers right facts;"
    "Bookmark last_answer recounts",
    "checks before and after": "Repeat before after stamp pupils right_before asked_before "
    "right_after asked_after change",
    "Each erasing": "Erasure classroom_number teacher time_zone began_at finished_at",
    "recent wrong passwords": "SignInTries key count last_at",
    "each game that a guest begins": "GuestGame network started_at",
    "The session itself": "Session session_key session_data expire_date",
}
# Django's own lists of models and permissions, which say nothing of anyone.
NOT_ABOUT_PEOPLE = {"auth", "contenttypes"}


def test_the_privacy_page_covers_every_stored_field(client, db):
    page = client.get(reverse("privacy")).text
    assert [words for words in COVERED if words not in page] == []
    listed = (part.split() for fields in COVERED.values() for part in fields.split(";"))
    stored = {
        (model.__name__, field.name)
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if model._meta.app_label not in NOT_ABOUT_PEOPLE and field.name != "id"
    }
    assert stored == {(model, name) for model, *names in listed for name in names}
