"""Turns a network's convolutions into 8-bit integers, which most processors multiply twice as fast."""

from collections.abc import Iterator
from pathlib import Path

import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quant_pre_process, quantize_static

from models.codec import Array


class _Samples(CalibrationDataReader):
    def __init__(self, inputs: Iterator[dict[str, Array]]) -> None:
        self._inputs = inputs

    def get_next(self) -> dict[str, Array] | None:
        return next(self._inputs, None)


def quantise(source: Path, target: Path, samples: Iterator[dict[str, Array]]) -> None:
    """`samples` set the range of each layer. The head keeps its floats: one range would not suit all that it gives."""
    folded = source.with_stem("folded")
    quant_pre_process(source, folded, skip_symbolic_shape=True)  # batch norms go
    quantize_static(
        folded,
        target,
        _Samples(samples),
        op_types_to_quantize=["Conv", "Relu", "Resize", "Add"],
        nodes_to_exclude=[node.name for node in onnx.load(folded).graph.node if "head" in node.name],
        per_channel=True,
        reduce_range=True,  # weights of 7 bits, as AVX2 would overflow on 8
        activation_type=QuantType.QUInt8,
        weight_type=QuantType.QInt8,
    )
