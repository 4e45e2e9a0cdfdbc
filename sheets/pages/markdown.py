"""Users' notes as HTML."""

import nh3
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

_reader = MarkdownIt("js-default", {"breaks": True}).disable("image")


def markdown(text: str) -> SafeString:
    return SafeString(nh3.clean(_reader.render(text)))
