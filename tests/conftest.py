import gc
import os
import tempfile
from itertools import groupby

from hypothesis import HealthCheck, settings

from rulelang.play import engines
from tests.profile import LONG, PROFILE

settings.register_profile(
    "quick",
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("quick"), max_examples=1000, derandomize=False
)
settings.load_profile("long" if LONG else "quick")
# Few tests earn the optimiser back. Those that ask for "native" by name still get its code.
if not LONG:
    engines.DEFAULT = engines.QUICK
# Loading a game makes many objects and little garbage, and each test ends with a collection.
gc.set_threshold(1_000_000)


def pytest_configure(config):
    """The tests, their workers and the commands that they start share a cache of their own."""
    if "RULELANG_CACHE" not in os.environ:
        folder = tempfile.TemporaryDirectory(prefix="rulelang-cache-", ignore_cleanup_errors=True)
        os.environ["RULELANG_CACHE"] = folder.name
        config.add_cleanup(folder.cleanup)
        # Or else each of those commands would compile the whole package's source again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_modifyitems(config, items):
    """Of a `sampled` test, the sample has the first case and, of more than three, the last."""
    if PROFILE != "sample" or config.args_source == config.ArgsSource.ARGS:
        return
    left_out = set()
    for _, group in groupby(items, lambda item: item.nodeid.partition("[")[0]):
        cases = [item for item in group if item.get_closest_marker("sampled")]
        left_out.update(cases[1:-1] if len(cases) > 3 else cases[1:])
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def pytest_runtest_logfinish():
    """Games that stay loaded are many objects, which the collector need not walk again."""
    gc.collect()
    gc.freeze()
