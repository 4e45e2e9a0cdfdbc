"""Python's garbage collector, set for work that makes thousands of short-lived objects at a time."""

import atexit
import gc


def collect_less_often() -> None:
    gc.set_threshold(20_000, 5, 5)
    atexit.register(gc.freeze)  # Spares the last collection, of memory that is about to be given back anyway.
