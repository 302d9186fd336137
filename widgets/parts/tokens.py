"""The one table of colours, spacing and type. Paint with `THEME.tokens`, which is `LIGHT` or `DARK`."""

from dataclasses import dataclass

# In pixels: within a control, between controls, and around a page's content.
TIGHT, GAP, MARGIN = 4, 8, 16
CONTROL_RADIUS, CARD_RADIUS = 7, 10
ICON_SIZE = 16
# Sizes of type, as multiples of the system's.
SMALL_TYPE, TITLE_TYPE, READING_TYPE = 0.86, 1.2, 1.2


@dataclass(frozen=True)
class Tokens:
    name: str
    window: str  # behind everything
    surface: str  # cards, fields, tables and menus
    paper: str  # the reader
    track: str  # the groove of a bar or a segmented control
    hover: str
    line: str  # hairlines, which only decorate
    outline: str  # the edge of a check box, which must be seen
    text: str
    muted: str
    disabled: str
    accent: str
    accent_soft: str  # a selection
    on_accent: str
    good: str
    good_soft: str
    warning: str
    warning_soft: str  # also a word that was found
    highlighter: str  # where such a word is, in a scroll bar
    bad: str
    bad_soft: str
    series: tuple[str, ...]  # Okabe and Ito's colours, which people with any common colour blindness can tell apart


LIGHT = Tokens(
    name="light",
    window="#f6f5f1",
    surface="#ffffff",
    paper="#fffdf8",
    track="#e4e2dc",
    hover="#edebe6",
    line="#e0ded7",
    outline="#83888f",
    text="#1d2025",
    muted="#5c626c",
    disabled="#a0a3a8",
    accent="#0b62a4",
    accent_soft="#e3eef9",
    on_accent="#ffffff",
    good="#0a6b49",
    good_soft="#dff2e8",
    warning="#7a5200",
    warning_soft="#fce7ae",
    highlighter="#d99400",
    bad="#b3261e",
    bad_soft="#fbe6e2",
    series=("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#999999"),
)
DARK = Tokens(
    name="dark",
    window="#18191c",
    surface="#212327",
    paper="#1d1e21",
    track="#33363d",
    hover="#2b2e33",
    line="#34373d",
    outline="#7d838c",
    text="#e9e8e4",
    muted="#a3a8b1",
    disabled="#666a72",
    accent="#6cb5f0",
    accent_soft="#203447",
    on_accent="#0d1a26",
    good="#62d2a2",
    good_soft="#1b392d",
    warning="#f0c35c",
    warning_soft="#4a3b12",
    highlighter="#f0c35c",
    bad="#f59a8f",
    bad_soft="#452522",
    series=("#56B4E9", "#E69F00", "#2BC496", "#CC79A7", "#E8762B", "#3C8FD0", "#999999"),
)
