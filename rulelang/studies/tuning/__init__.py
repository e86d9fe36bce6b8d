"""Find the setting of a game that comes nearest to some targets."""

from rulelang.studies.tuning.dials import Dial
from rulelang.studies.tuning.search import Tuning
from rulelang.studies.tuning.targets import Target

__all__ = ["Dial", "Target", "Tuning"]
