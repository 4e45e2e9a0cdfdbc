from contextlib import ExitStack

import pytest

from tests.live import Server, scratch_database


@pytest.fixture
def installation(tmp_path_factory):
    """installation(*arguments, **variables) gives a server with empty data, not yet started."""
    with ExitStack() as cleanup:

        def installation(*arguments, sqlite=False, **variables):
            url = None if sqlite else cleanup.enter_context(scratch_database())
            made = Server(tmp_path_factory.mktemp("installation"), url, *arguments, **variables)
            cleanup.callback(lambda: hasattr(made, "process") and made.stop())
            return made

        yield installation
