TEXT = "Name: Ada Quill\nEmail: ada@example.com\nBudget: 1,250.50\nVisit: 2030-05-17\nAgent: Priya Raman"


def token_of(form):
    return form.fields["formfill_text"].widget.context()["token"]


def values(response):
    assert response.status_code == 200, response.content
    return {name: field["value"] for name, field in response.json()["fields"].items()}


def refusal(response):
    assert set(response.json()) == {"detail", "code"}
    return response.status_code, response.json()["code"]
