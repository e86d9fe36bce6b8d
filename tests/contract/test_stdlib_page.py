import pytest

from rulelang.link.files import libraries
from tests.contract.stdlib_page import PAGE, entries, page


def test_the_page_says_what_the_comments_say():
    assert PAGE.read_text("utf-8") == page(), "Run `python -m tests.contract.stdlib_page`."


@pytest.mark.parametrize("library", libraries())
def test_everything_in_the_library_has_a_comment(library):
    assert [name for name, comment in entries(library) if not comment] == []
