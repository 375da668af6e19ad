"""A lesson's Markdown, read by markdown-it-py. Any HTML in it stays text."""

from markdown_it import MarkdownIt

PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def as_html(markdown: str) -> str:
    """For a screen. A link opens a new tab, so that the lesson stays where it is."""
    html: str = PARSER.render(markdown)
    return html.replace("<a href=", '<a target="_blank" rel="noreferrer" href=').strip()
