"""What the server runs. Django stays synchronous, on a small pool of threads; live streams run beside it."""

import gc
import os

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheets.site.settings")
site = WSGIMiddleware(get_wsgi_application(), workers=8)  # type: ignore[arg-type]

from sheets.live.stream import LiveStreams  # noqa: E402  These need Django set up.
from sheets.site.whole_requests import WholeRequests  # noqa: E402

application = LiveStreams(WholeRequests(site))

# A request makes thousands of short-lived objects. By default, the collector would run many times within each.
gc.collect()
gc.freeze()
gc.set_threshold(20_000, 5, 5)
