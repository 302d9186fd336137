import getpass

import pytest

from engines.errors import LecternError
from workbench.project import user_settings


def test_the_name_is_the_accounts_until_it_is_set():
    assert user_settings.user_name() == getpass.getuser()
    user_settings.set_user_name("  Zoë \n Ng ")
    user_settings.set_cache_megabytes(250)
    assert (user_settings.user_name(), user_settings.cache_megabytes()) == ("Zoë Ng", 250)
    user_settings.set_user_name("")
    assert user_settings.user_name() == getpass.getuser()


@pytest.mark.parametrize("content", [b"", b"[1]", b"\xff{", b'{"name": 3, "cache_megabytes": "much"}'])
def test_a_damaged_file_gives_the_defaults(content):
    user_settings.settings_path().write_bytes(content)
    assert (user_settings.user_name(), user_settings.cache_megabytes()) == (getpass.getuser(), 5_000)


def test_a_cache_limit_too_small_to_work_with_is_refused():
    with pytest.raises(LecternError, match="at least 100 MB"):
        user_settings.set_cache_megabytes(1)
