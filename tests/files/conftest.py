import pytest

from spacy_keygames.files.documents import Reading, read_documents


@pytest.fixture
def save(tmp_path):
    def write(name, data):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return str(tmp_path / name)

    return write


@pytest.fixture
def read(save):
    """The documents and problems of a file with this name and content."""
    return lambda name, data, **reading: list(
        read_documents(save(name, data), Reading(**reading), name)
    )
