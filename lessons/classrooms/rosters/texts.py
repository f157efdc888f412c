"""Tells pupils from the titles, greetings, totals and signatures that stand in the same column."""

from itertools import pairwise

from lessons.classrooms.rosters import people
from lessons.classrooms.rosters.lines import Line, Verdict, Verdicts
from lessons.classrooms.rosters.vocabulary import WORDS, says, words


def messages(lines: list[Line]) -> Verdicts:
    """In a chat only a name with nothing round it is taken, and no sender's own."""
    senders = {frozenset(words(line.row.cell(0))) for line in lines if line.place.columns != (0,)}
    families = {word for sender in senders for word in sender if not people.is_given(word)}
    timed = {a for a, b in pairwise(lines) if b.row.cell(0).replace(":", "").isdigit()}
    if len(_given_first(lines)) > 1:  # those are the senders, and the time is under the message
        timed.clear()
    for line in lines:
        if not (message := " ".join(line.cells)):
            yield line, Verdict.SENDER
        elif not people.is_only_a_name(message, families):
            is_odd = bool(line.words[1:]) and line.text.istitle() and not people.is_label(message)
            yield line, _text(_offers_a_name(line, message) or people.has_a_sign(message) or is_odd)
        elif line in timed or any(set(words(line.text)) <= sender for sender in senders):
            yield line, Verdict.MAY_BE_ADULT


def adults(lines: list[Line]) -> Verdicts:
    """With no header to vouch for them, names that are written unlike the rest may be adults'."""
    bare = [line for line in lines if not line.table.header and len(line.parts) == 1]
    if len(reversed_names := _given_first(bare)) > 1:
        yield from ((line, Verdict.MAY_BE_ADULT) for line in reversed_names)
    formal = [line for line in bare if line.words[2:] and people.is_patronymic(line.words[2])]
    if len(formal) < len(bare) / 4:
        yield from ((line, Verdict.MAY_BE_ADULT) for line in formal if not line.is_numbered)


def _given_first(lines: list[Line]) -> list[Line]:
    """Parents sign so, next to a child of theirs whose family name comes first."""
    named = [line for line in lines if line.words[1:]]
    return [
        line
        for line, following in pairwise(named)
        if people.leaning(line.text) < 0 and line.words[-1][:4] == following.words[0][:4]
    ]


def signatures(lines: list[Line]) -> Verdicts:
    """An adult's name stands under a bare "Teacher" or "Approved", or to the right of it."""
    for above, line in pairwise(lines):
        over = " ".join(above.row.cells)
        is_bare = set(words(over)) <= WORDS["label"] - WORDS["pupil"]
        if says(over, "staff") and is_bare and not line.is_numbered:
            yield line, Verdict.TEXT
    signed = [line for line in lines if says(" ".join(line.lead), "adult") and not line.is_numbered]
    yield from ((line, Verdict.TEXT) for line in signed if len(signed) <= len(lines) / 3)


def titles(lines: list[Line]) -> Verdicts:
    sure = [line for line in lines if line.is_sure]
    has_capitals = not any(line.text[1:].islower() for line in sure)
    for line in lines:
        is_within = bool(sure) and sure[0].row.number < line.row.number < sure[-1].row.number
        is_a_pair = line.place.family_first and len(line.words) == sum(map(bool, line.parts)) == 2
        if any(map(people.is_garbled, line.cells)):
            yield line, Verdict.MAY_BE_GARBLED
        elif not line.text:
            yield line, _with_no_name(line, is_within)
        elif _heads_a_table(line, lines):
            yield line, Verdict.TEXT
        elif is_a_pair and not says(line.parts[0], "total", "staff"):
            continue
        elif people.is_label(line.text) or line.cells[0].endswith(":"):
            is_in_place = is_within or line.is_numbered or line.table.header
            is_odd = bool(is_in_place and line.text.istitle() and len(line.words) == 2)
            yield line, _text(_offers_a_name(line, " ".join(line.cells)) or is_odd)
        elif line.words[people.MAX_WORDS :] or (has_capitals and people.is_a_phrase(line.text)):
            yield line, _text(_offers_a_name(line, line.text) or is_within or line.is_numbered)


def _with_no_name(line: Line, is_within: bool) -> Verdict:
    """In a ragged list the name may stand in another column. In any list it may be unreadable."""
    is_ragged = line.place.columns and not line.table.header
    is_astray = is_ragged and _offers_a_name(line, " ".join(line.row.cells))
    has_words = any(sum(map(str.isalpha, cell.partition("(")[0])) > 1 for cell in line.cells)
    is_unreadable = has_words and (is_within or line.table.header)
    return Verdict.MAY_BE_TEXT if is_astray or is_unreadable else Verdict.NO_NAME


def _heads_a_table(line: Line, lines: list[Line]) -> bool:
    is_before_a_header = line.row is line.table.rows[-1] and line.table is not lines[-1].table
    is_alone = len(line.row.cells) == 1 < len(line.table.labels.cells)
    return is_before_a_header and is_alone and not people.has_a_sign(line.text)


def margins(lines: list[Line]) -> Verdicts:
    """What stands above the header or round the table, and rows that are unlike the rest."""
    likely = [line for line in lines if people.has_a_sign(line.text)]
    numbered = [line for line in lines if line.is_numbered]
    body = numbered if likely and len(numbered) > max(1, len(lines) / 2) else likely
    unheaded = [line for line in lines if not line.table.header]
    has_a_title = len(unheaded) < len(lines) and sum(line.is_sure for line in unheaded) <= 3
    is_a_table = sum(line.row.is_paragraph for line in body) < len(body) / 2
    spacing = min((abs(b.row.number - a.row.number) for a, b in pairwise(body)), default=1)
    are_whole = sum(len(line.words) > 1 for line in lines) > len(lines) / 2
    span = range(lines.index(body[0]), lines.index(body[-1]) + 1) if body else range(0)
    within = set(body)
    for at, line in enumerate(lines):
        if (has_a_title and not line.table.header) or (is_a_table and line.row.is_paragraph):
            yield line, Verdict.TEXT
        elif not body:  # with no sign of a name, only a header or capitals speak for one
            if not (line.table.header or (line.words[1:] and line.text.istitle())):
                yield line, Verdict.MAY_BE_TEXT
        elif verdict := _at_an_end(lines, at, span, spacing):
            yield line, verdict
        elif line.is_numbered and line not in within:
            yield line, _text(is_doubtful=bool(line.row.cells[1:] or not body[0].row.cells[2:]))
        elif are_whole and not (line.words[1:] or line.is_numbered or people.is_given(line.text)):
            yield line, _text(is_doubtful=at > span.start or bool(line.table.header))


def _at_an_end(lines: list[Line], at: int, body: range, spacing: int) -> Verdict | None:
    """A newcomer is written straight under the list. A signature is apart, or is Ольга МОРОЗ."""
    line, is_above = lines[at], at < body.start and not lines[at].table.header
    if not (is_above or at >= body.stop):
        return None
    near = lines[at + 1 if is_above else at - 1]
    is_signed = any(map(str.isupper, line.words[1:])) and not any(map(str.isupper, near.words))
    if is_signed:
        return Verdict.TEXT
    if near.row.cells[2:] and not line.row.cells[1:] and not line.is_sure:
        return _text(is_doubtful=len(line.words) == 2 and not people.is_initial(line.words[1]))
    is_apart = abs(line.row.number - near.row.number) > spacing
    is_apart |= is_above and _has_digits(near) and not _has_digits(line)  # a header of other words
    if lines[body.start].is_numbered and not line.is_numbered and (is_above or is_apart):
        return _text(is_doubtful=line.is_sure)
    return _text(is_doubtful=bool(line.words[1:])) if is_apart and not line.table.header else None


def _has_digits(line: Line) -> bool:
    return any(map(str.isdigit, "".join(line.row.cells)))


def _text(is_doubtful: bool) -> Verdict:
    return Verdict.MAY_BE_TEXT if is_doubtful else Verdict.TEXT


def _offers_a_name(line: Line, text: str) -> bool:
    """Offer the name that stands among other words, unless those speak of the school's staff."""
    name = "" if says(text, "staff") else people.name_among(text)
    line.parts = [name] if name else line.parts
    return bool(name)
