"""What the server runs. Django stays synchronous, on a small pool of threads; live streams run beside it."""

import gc
import multiprocessing
import os
import signal
import threading
from multiprocessing.process import BaseProcess

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from sheets.site.garbage import collect_less_often

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheets.site.settings")
site = WSGIMiddleware(get_wsgi_application(), workers=8)  # type: ignore[arg-type]

from sheets.live.stream import LiveStreams  # noqa: E402  These need Django set up.
from sheets.site.whole_requests import WholeRequests  # noqa: E402

application = LiveStreams(WholeRequests(site))

collect_less_often()
gc.collect()
gc.freeze()  # What is loaded by now stays, so later collections need not walk it.


def _stop_after(supervisor: BaseProcess) -> None:
    """A worker that outlived a killed server would keep its port, and the server could not start again."""
    supervisor.join()
    os.kill(os.getpid(), signal.SIGTERM)


if supervisor := multiprocessing.parent_process():
    threading.Thread(target=_stop_after, args=[supervisor], daemon=True).start()
