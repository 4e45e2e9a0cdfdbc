from io import BytesIO

import pytest
from pypdf import PdfReader


@pytest.fixture
def printed(client_of, owner):
    """printed(character or campaign) gives its PDF's pages, with the `words` of each."""

    def printed(thing, user=owner, **query):
        response = client_of(user).get(f"/api/v1/{thing._meta.model_name}s/{thing.id}/pdf/", query)
        assert (response.status_code, response["Content-Type"]) == (200, "application/pdf"), response.content
        pages = list(PdfReader(BytesIO(response.content)).pages)
        for page in pages:
            page.words = " ".join(page.extract_text().split())
        return pages

    return printed
