"""What is too large to import, and what the user is told."""

from engines.errors import LecternError

LARGEST_FILE = 2 * 1024**3
LARGEST_ARCHIVE = 4 * 1024**3  # unpacked
LONGEST_DOCUMENT = 20_000_000
# No encoding takes more than four bytes for a character, and JSON's escapes take six.
LARGEST_TEXT = 4 * LONGEST_DOCUMENT
LONGEST_LINE = 6 * LONGEST_DOCUMENT
LARGEST_MARKUP = 10 * LONGEST_DOCUMENT

TOO_LARGE = "It is larger than 2 GB. Split it into smaller files."
TOO_LONG = "It is longer than 20 million characters. Split it."
TOO_MUCH_MARKUP = "It holds more than 200 MB of text and markup. Split it."
TOO_DEEP = "It is nested too deeply to be read safely. Save it again in a simpler form."


def check_length(characters: int) -> None:
    if characters > LONGEST_DOCUMENT:
        raise LecternError(TOO_LONG)
