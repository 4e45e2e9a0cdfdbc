"""Live updates. An event says only that a topic changed; the page fetches again, so rights are checked each time."""

from sheets.live.events import announce, recheck_rights

__all__ = ["announce", "recheck_rights"]
