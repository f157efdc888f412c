"""Taking emoji out of a text that goes on paper, where our font has none."""

import re

# Without these a sentence about arithmetic would say something else.
PLAIN_SIGNS = str.maketrans(
    {"➕": "+", "➖": "−", "✖": "×", "➗": "÷", "🟰": "=", "🔟": "10", "❗": "!", "‼": "!!"}
)
# Whole blocks, so that next year's emoji are known too. Flags and skin tones are in the first.
PICTOGRAPH = (
    "[\U0001f000-\U0001faff\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff"
    "\u2049\u2139\u2194-\u2199\u21a9\u21aa\u24c2\u25aa\u25ab\u25b6\u25c0\u25fb-\u25fe"
    "\u2934\u2935\u3030\u303d\u3297\u3299]"
    "|[#*]\ufe0f?\u20e3"
)
# The joiner, the choice of text or picture, and the letters of a region's flag.
MODIFIER = "[\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]"
RUN_OF_EMOJI = re.compile(f" *(?:(?:{PICTOGRAPH}){MODIFIER}* *)+")
NO_SPACE_AFTER, NO_SPACE_BEFORE = "\n([«“„", "\r\n.,!?:;…)]»”"


def without_emoji(text: str) -> str:
    """The words on either side of an emoji stay one space apart. A keycap leaves its digit."""
    return RUN_OF_EMOJI.sub(_gap_for, text.translate(PLAIN_SIGNS))


def _gap_for(run: re.Match[str]) -> str:
    before, after = run.string[: run.start()][-1:], run.string[run.end() :][:1]
    is_between_words = (
        before and after and not (before in NO_SPACE_AFTER or after in NO_SPACE_BEFORE)
    )
    return " " if is_between_words else ""
