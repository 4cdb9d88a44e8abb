"""Dates a document by its file's name, as blogs and diaries do: 2016-03-01-title.md."""

import datetime
import re
from pathlib import Path

from .prose import Prose
from .rows import fold

_DATE_FIELD = "date"
_OPENING_DATE = re.compile(r"(\d{4})[-_.](\d\d?)[-_.](\d\d?)(?!\d)")
# A post that has a folder of its own is named so, and the folder has the date.
_INDEX = "index."


def with_date_of_name(prose: Prose, path: str) -> Prose:
    """A date of the document's own comes first."""
    file = Path(path)
    opening = _OPENING_DATE.match(file.parent.name if file.name.startswith(_INDEX) else file.name)
    field = next((name for name in prose.fields if fold(name) == _DATE_FIELD), _DATE_FIELD)
    if not opening or prose.fields.get(field):
        return prose
    try:
        date = datetime.date(*map(int, opening.groups()))
    except ValueError:
        return prose
    return prose._replace(fields={**prose.fields, field: date})
