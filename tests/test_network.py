import numpy as np

from spacy_keygames.util.cache import WordCache
from spacy_keygames.util.network import build_network, export_weights, import_weights


def test_sums_are_exact_so_batches_cannot_matter():
    model = import_weights(export_weights(build_network([250, 128, 7]).initialize()))
    inputs = np.random.default_rng(0).normal(size=(300, 250)).astype(np.float32)
    first, bias, second, last_bias = (weights.astype(float) for weights in export_weights(model))
    hidden = np.rint(np.maximum(np.rint(inputs * 64) @ first + bias * 64, 0))
    assert np.array_equal(model.predict(inputs), hidden @ second / 64 + last_bias)


def test_gradients_agree_with_finite_differences():
    np.random.seed(0)
    model = build_network([5, 8, 1]).initialize()
    inputs = np.random.normal(size=(4000, 5)).astype(np.float32)
    outputs, backprop = model.begin_update(inputs)
    backprop(np.ones_like(outputs))
    step = np.sign(model.get_grad("W0")) / 128
    expected = (model.get_grad("W0") * step).sum()
    model.set_param("W0", model.get_param("W0") + step)
    assert np.isclose((model.predict(inputs) - outputs).sum(), expected, rtol=0.15)


def test_a_full_cache_starts_anew_and_leaves_the_old_store_whole():
    cache = WordCache(
        lambda strings: {"length": np.array([len(string) for string in strings])}, capacity=10
    )
    store = cache.current()
    rows = store.rows(["x" * size for size in range(20)])
    assert cache.current() is not store and cache.current().cost == 0
    assert store.columns["length"][rows].tolist() == list(range(20))
