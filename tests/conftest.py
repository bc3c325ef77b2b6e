import os
import signal

from hypothesis import HealthCheck, settings

os.environ.pop("TQDM_DISABLE", None)  # the tests look for progress bars
# A shell's background jobs ignore Ctrl-C, and some tests need it to end an endless search.
signal.signal(signal.SIGINT, signal.default_int_handler)

collect_ignore = ["site"]  # those need the built book: make test-site

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
