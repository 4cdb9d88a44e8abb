import numpy as np
import pytest

from spacy_keygames.util.arrays import _MIXER, Directory, first_of_kind


@pytest.mark.parametrize("largest", [2**64, 2**12], ids=["spread", "crowded"])
@pytest.mark.parametrize("size", [0, 1, 3000])
def test_a_directory_finds_just_what_is_there(size, largest):
    random = np.random.default_rng(0)
    known = np.unique(random.integers(0, largest, size, np.uint64))
    others = random.integers(0, largest, 2000, np.uint64)
    values = np.concatenate((known, others, np.array([0, 2**64 - 1], np.uint64)))
    place, found = Directory(known).locate(values)
    assert np.array_equal(found, np.isin(values, known))
    assert np.array_equal(known[place[found]], values[found])


@pytest.mark.parametrize("factor", [1, pow(int(_MIXER), -1, 2**64)], ids=["apart", "colliding"])
@pytest.mark.parametrize("size", [0, 40, 3000])
def test_each_value_finds_its_first_occurrence(size, factor):
    values = np.random.default_rng(0).integers(0, 300, size, np.uint64) * np.uint64(factor)
    listed = values.tolist()
    assert first_of_kind(values).tolist() == list(map(listed.index, listed))
