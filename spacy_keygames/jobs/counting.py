"""What a worker of `corpus` makes of its documents."""

from typing import Any

from spacy_keygames.collection.fields import is_missing
from spacy_keygames.collection.rows import Entry, Rows
from spacy_keygames.files.documents import Document
from spacy_keygames.files.writers.values import as_text
from spacy_keygames.pipeline.router import Router

from .job import Job


def counted(job: Job, router: Router, documents: list[Document]) -> Rows:
    reading, rows = job.reading, Rows()

    def entry(document: Document) -> Entry:
        fields = document.fields
        groups = {name: _group(fields[name]) for name in reading.group_fields}
        date, value = (fields.get(name or "") for name in (reading.date_field, reading.mean_field))
        return Entry(document.id, document.full_text, str(document.lang), groups, date, value)

    rows.add(router, list(map(entry, documents)))
    return rows


def _group(value: Any) -> str | None:
    """As text, so that a 5 in one file is the "5" of another."""
    if is_missing(value):
        return None
    return as_text(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
