"""What the server runs. Django stays synchronous, on a small pool of threads."""

import os

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheets.site.settings")

application = WSGIMiddleware(get_wsgi_application(), workers=8)  # type: ignore[arg-type]
