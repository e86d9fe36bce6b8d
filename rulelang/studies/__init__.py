"""Let bots play many games, and answer a designer's questions about them.

Results depend only on the rules, the bots and the seed, never on the engine or who does the work.
"""

from rulelang.studies.plan import Arm, StudyError
from rulelang.studies.study import Study

__all__ = ["Arm", "Study", "StudyError"]
