"""Log lines: no secret in any, and no traceback for an outage, which is no fault of the code."""

import logging
import re

from django.db import InterfaceError, OperationalError

OUTAGES = (OperationalError, InterfaceError)
_SECRET = re.compile(r"(/(?:sign-in|join|shared)/|\bsw_)[\w-]+|(?<![\w-])[\w-]{32}(?![\w-])")
"""A link, a token, or anything else in the shape of `new_secret`."""


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info and record.exc_info[1]
        if isinstance(error, OUTAGES) or (error and record.name.startswith("django.security")):
            cause = f" ({' '.join(str(error).split())})" if isinstance(error, OUTAGES) else ""
            brief = {"msg": record.getMessage() + cause, "args": (), "exc_info": None, "exc_text": None}
            record = logging.makeLogRecord(vars(record) | brief)
        return _SECRET.sub(lambda found: f"{found[1] or ''}[hidden]", super().format(record))
