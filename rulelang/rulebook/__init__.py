"""A game's rules in plain English, as data that any front end can draw.

The author's words are used where there are any, and otherwise the checked rules are put into
sentences. Nothing here looks at a game in progress, so nothing here can give a secret away.
"""

from rulelang.rulebook.answers import explain
from rulelang.rulebook.book import sections
from rulelang.rulebook.document import Section

__all__ = ["Section", "explain", "sections"]
