import pytest

from widgets.parts.theme import THEME


@pytest.fixture(autouse=True)
def theme(qapp):
    """Sizes depend on the font, which would otherwise be the system's until some test has opened a window."""
    THEME.choose("light")
