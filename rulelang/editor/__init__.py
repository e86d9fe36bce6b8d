"""What an editor asks of a rule file. Any text, however broken, gets an answer."""

from rulelang.editor.colours import Colour
from rulelang.editor.completions import Completions
from rulelang.editor.document import Document
from rulelang.editor.hovers import Hover
from rulelang.editor.offers import Completion
from rulelang.editor.outline import Entry
from rulelang.editor.places import Edit, Fix, Place, edited
from rulelang.editor.things import KINDS

__all__ = [
    "KINDS",
    "Colour",
    "Completion",
    "Completions",
    "Document",
    "Edit",
    "Entry",
    "Fix",
    "Hover",
    "Place",
    "edited",
]
