"""Read back what a PDF shows."""

import io
from pathlib import Path

from pypdf import PdfReader


def reader(pdf):
    return PdfReader(pdf if isinstance(pdf, Path) else io.BytesIO(bytes(pdf.output())))


def pages(pdf):
    """Each page's text, with single spaces between words."""
    return [" ".join(page.extract_text().split()) for page in reader(pdf).pages]


def text(pdf):
    return " ".join(pages(pdf))
