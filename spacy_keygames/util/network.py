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
ACTIVATION_STEPS = 64
_STEP = np.float32(1 / ACTIVATION_STEPS)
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


def predict(model: Network, rows: Floats) -> Floats:
    outputs = _by_blocks(model, rows, in_steps)
    outputs *= _STEP
    return outputs


def predict_in_context(model: Network, steps: Floats, reach: int) -> Floats:
    """The output for each row between so many neighbours a side, so `2 * reach` rows fewer.

    Both are in steps, which spares one network's output a rescaling on its way into the next.
    """
    return _by_blocks(model, _windows(steps, reach), np.asarray)


def _by_blocks(model: Network, rows: Floats, to_steps: Callable[[Floats], Floats]) -> Floats:
    """A block at a time, so that the rows stay in the processor's cache."""
    blocks = [
        _layer_by_layer(model, to_steps(rows[first : first + BLOCK]))
        for first in range(0, max(len(rows), 1), BLOCK)
    ]
    return blocks[0] if len(blocks) == 1 else np.concatenate(blocks)


def in_context(rows: Floats, reach: int) -> Floats:
    """(rows, width) to (rows, (2 * reach + 1) * width): each between its neighbours."""
    return _windows(np.concatenate((rows[-reach:], rows, rows[:reach])), reach)


def _windows(padded: Floats, reach: int) -> Floats:
    shape = (len(padded) - 2 * reach, (2 * reach + 1) * padded.shape[1])
    # Wider rows at the same stride overlap, so nothing is copied.
    return np.ndarray(shape, padded.dtype, padded, strides=padded.strides)


def activate(steps: Floats) -> None:
    """ReLU and rounding, in place. NumPy compares with an array far faster than with a number."""
    np.maximum(steps, np.zeros(steps.shape, steps.dtype), out=steps)
    np.rint(steps, out=steps)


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
        (weights, np.tile(bias * ACTIVATION_STEPS, (rows, 1)))
        for weights, bias in zip(params[::2], params[1::2], strict=True)
    ]


def _initialize(model: Network, X: Floats | None = None, Y: Floats | None = None) -> None:
    for layer, (inputs, outputs) in enumerate(pairwise(model.attrs["sizes"])):
        weights = np.random.normal(0, np.sqrt(1 / inputs), (inputs, outputs))
        model.set_param(f"W{layer}", cast(Any, weights.astype(np.float32)))
        model.set_param(f"b{layer}", model.ops.alloc1f(outputs))


def in_steps(values: Floats) -> Floats:
    steps = values * np.float32(ACTIVATION_STEPS)
    return np.rint(steps, out=steps)


def _layer_by_layer(
    model: Network, values: Floats, before_layer: Callable[[Floats], None] = activate
) -> Floats:
    """From inputs to outputs, both in steps. `before_layer` changes each hidden layer in place."""
    layers = (len(values) <= BLOCK and model.attrs["layers"]) or _layers(model, len(values))
    for layer, (weights, bias) in enumerate(layers):
        if layer:
            before_layer(values)
        values = np.dot(values, weights)
        values += bias[: len(values)]
    return values


def _forward(model: Network, X: Floats, is_train: bool) -> tuple[Floats, Callable[..., Floats]]:
    dropout = model.attrs["dropout_rate"] if is_train else 0.0
    # Imported weights are ready for use until they are trained.
    if is_train:
        model.attrs["layers"] = None
    inputs = [in_steps(X)]

    def keep_with_dropout(values: Floats) -> None:
        if dropout:
            values *= (np.random.random(values.shape) >= dropout) / np.float32(1 - dropout)
        activate(values)
        inputs.append(values)

    outputs = _layer_by_layer(model, inputs[0], keep_with_dropout)

    def backprop(gradient: Floats) -> Floats:
        for layer in reversed(range(len(inputs))):
            model.inc_grad(f"W{layer}", cast(Any, inputs[layer].T @ gradient / ACTIVATION_STEPS))
            model.inc_grad(f"b{layer}", gradient.sum(axis=0))
            gradient = gradient @ _param(model, f"W{layer}").T
            if layer:
                gradient *= (inputs[layer] > 0) / np.float32(1 - dropout)
        return gradient

    return outputs * _STEP, backprop
