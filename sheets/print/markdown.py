"""Markdown as a flat list of paragraphs, so that no user's text is ever read as Typst."""

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rules.datatypes import Json

# A table or an image is printed as it was typed.
_markdown = MarkdownIt("js-default").disable(["image", "table"])


def paragraphs(text: str) -> list[Json]:
    found: list[Json] = []
    depth, marker, heading = 0, "", False
    for token in _markdown.parse(text):
        if token.tag in ("li", "blockquote"):
            depth += token.nesting
        if token.type == "list_item_open":
            marker = f"{token.info}." if token.info else "•"
        elif token.type.startswith("heading_"):
            heading = token.nesting > 0
        elif token.content:
            runs = _runs(token.children or [token])
            found.append({"depth": depth, "marker": marker, "heading": heading, "runs": runs})
            marker = ""
    return found


def _runs(tokens: list[Token]) -> list[Json]:
    runs, styles = [], {"strong": 0, "em": 0, "s": 0}
    for token in tokens:
        if token.tag in styles:
            styles[token.tag] += token.nesting
        elif text := "\n" if token.tag == "br" else token.content:
            runs.append({"text": text, "styles": [style for style, count in styles.items() if count]})
    return runs
