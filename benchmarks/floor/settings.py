"""The product's settings, with the floor's addresses and a query counter added."""

from sheets.site.settings import *  # noqa: F403
from sheets.site.settings import MIDDLEWARE

ROOT_URLCONF = "benchmarks.floor.urls"
MIDDLEWARE = ["benchmarks.floor.queries.count_on_request", *MIDDLEWARE]
