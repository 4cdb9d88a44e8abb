"""A feed-forward Thinc network whose output for a row never depends on the other rows.

Matrix libraries add in an order that varies with the batch, the threads and the processor.
Here activations are whole numbers and weights are multiples of 1/512, so each sum is exact in
float32 and the order cannot matter. Gradients pass straight through the rounding.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, cast

import numpy as np
from thinc.api import Model

from .arrays import Floats

Network = Model[Floats, Floats]
BLOCK = 1024
_ACTIVATION_STEPS = 64
_WEIGHT_STEPS = 512


def build_network(sizes: Sequence[int]) -> Network:
    """ReLU layers of the given sizes, from the input's to the output's."""
    names = [f"{part}{layer}" for layer in range(len(sizes) - 1) for part in "Wb"]
    return Model(
        "exact_feed_forward",
        _forward,
        init=_initialize,
        params=dict.fromkeys(names),
        attrs={"sizes": list(sizes), "dropout_rate": 0.0, "layers": None},
    )


def predict(model: Network, rows: Floats, reach: int = 0, rectified: bool = False) -> Floats:
    """With a `reach`, the input for a row is that row between so many neighbours on each side.

    It takes a block at a time, so that the rows stay in the processor's cache.
    """
    outputs = np.empty((len(rows), model.attrs["sizes"][-1]), np.float32)
    for first in range(0, len(rows), BLOCK):
        end = min(first + BLOCK, len(rows))
        if reach:
            with_neighbours = rows.take(np.arange(first - reach, end + reach), axis=0, mode="wrap")
            inputs = _windows(_in_steps(with_neighbours), reach)
        else:
            inputs = _in_steps(rows[first:end])
        outputs[first:end] = _from_steps(model, inputs, False)[0]
        if rectified:
            _rectify(outputs[first:end])
    return outputs


def in_context(rows: Floats, reach: int) -> Floats:
    """(rows, width) to (rows, (2 * reach + 1) * width): each between its neighbours."""
    return _windows(np.concatenate((rows[-reach:], rows, rows[:reach])), reach)


def _windows(padded: Floats, reach: int) -> Floats:
    shape = (len(padded) - 2 * reach, (2 * reach + 1) * padded.shape[1])
    # Wider rows at the same stride overlap, so nothing is copied.
    return np.ndarray(shape, padded.dtype, padded, strides=padded.strides)


def _rectify(values: Floats) -> None:
    """ReLU, in place. NumPy compares with an array several times as fast as with a number."""
    np.maximum(values, np.zeros(values.shape, values.dtype), out=values)


def export_weights(model: Network) -> list[np.ndarray]:
    return [_on_grid(_param(model, name)) for name in model.param_names]


def import_weights(weights: Sequence[np.ndarray]) -> Network:
    model = build_network([len(weights[0]), *(len(bias) for bias in weights[1::2])])
    for name, values in zip(model.param_names, weights, strict=True):
        model.set_param(name, cast(Any, np.array(values, np.float32)))
    model.attrs["layers"] = _layers(model, BLOCK)
    return model


def _param(model: Network, name: str) -> np.ndarray:
    return cast(np.ndarray, model.get_param(name))


def _on_grid(values: np.ndarray) -> np.ndarray:
    grid = values * _WEIGHT_STEPS
    np.rint(grid, out=grid)
    grid *= 1 / _WEIGHT_STEPS
    return grid


def _layers(model: Network, rows: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each layer's weights, and its bias for each row, since to broadcast short rows is slow."""
    params = export_weights(model)
    return [
        (weights, np.tile(bias * _ACTIVATION_STEPS, (rows, 1)))
        for weights, bias in zip(params[::2], params[1::2], strict=True)
    ]


def _initialize(model: Network, X: Floats | None = None, Y: Floats | None = None) -> None:
    for layer, (inputs, outputs) in enumerate(pairwise(model.attrs["sizes"])):
        weights = np.random.normal(0, np.sqrt(1 / inputs), (inputs, outputs))
        model.set_param(f"W{layer}", cast(Any, weights.astype(np.float32)))
        model.set_param(f"b{layer}", model.ops.alloc1f(outputs))


def _in_steps(rows: Floats) -> Floats:
    steps = rows * np.float32(_ACTIVATION_STEPS)
    return np.rint(steps, out=steps)


def _forward(model: Network, X: Floats, is_train: bool) -> tuple[Floats, Callable[..., Floats]]:
    return _from_steps(model, _in_steps(X), is_train)


def _from_steps(
    model: Network, values: Floats, is_train: bool
) -> tuple[Floats, Callable[..., Floats]]:
    depth = len(model.attrs["sizes"]) - 1
    dropout = model.attrs["dropout_rate"] if is_train else 0.0
    # Imported weights are ready for use until they are trained.
    if is_train:
        model.attrs["layers"] = None
    layers = (len(values) <= BLOCK and model.attrs["layers"]) or _layers(model, len(values))
    inputs = []
    for layer in range(depth):
        if layer:
            _rectify(values)
            if dropout:
                values *= (np.random.random(values.shape) >= dropout) / np.float32(1 - dropout)
            np.rint(values, out=values)
        inputs.append(values)
        weights, bias = layers[layer]
        values = np.dot(values, weights)
        values += bias[: len(values)]

    def backprop(gradient: Floats) -> Floats:
        for layer in reversed(range(depth)):
            model.inc_grad(f"W{layer}", cast(Any, inputs[layer].T @ gradient / _ACTIVATION_STEPS))
            model.inc_grad(f"b{layer}", gradient.sum(axis=0))
            gradient = gradient @ _param(model, f"W{layer}").T
            if layer:
                gradient *= (inputs[layer] > 0) / np.float32(1 - dropout)
        return gradient

    return values / _ACTIVATION_STEPS, backprop
