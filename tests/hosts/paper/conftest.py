import pytest

from seasonkit.core.paper.document import Document


@pytest.fixture
def drawn(monkeypatch):
    """Every picture and label that is placed, as (page, name or text, box)."""
    placed = []

    def watch(draw):
        def watched(sheet, what, box, *args, **options):
            draw(sheet, what, box, *args, **options)
            placed.append((sheet.page, what, box))

        return watched

    for method in ("picture", "label"):
        monkeypatch.setattr(Document, method, watch(getattr(Document, method)))
    return placed
