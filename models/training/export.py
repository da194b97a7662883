"""Trained networks as ONNX files that take 8-bit pictures just as OpenCV holds them."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from models.specs import CROP, OTHER, Spec
from models.training.networks import Finder, Reader


class _ShippedFinder(nn.Module):
    def __init__(self, finder: Finder) -> None:
        super().__init__()
        self.finder = finder

    def forward(self, pictures: Tensor) -> Tensor:
        return self.finder(pictures.permute(0, 3, 1, 2).float())


class _ShippedReader(nn.Module):
    """Gives odds in place of logits, with every strange symbol counted as "other"."""

    def __init__(self, reader: Reader, spec: Spec, classes: int) -> None:
        super().__init__()
        self.reader = reader
        self.merge = torch.eye(classes, len(spec.symbol_classes))
        self.merge[len(spec.symbol_classes) :, spec.symbol_classes.index(OTHER)] = 1

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        symbols, colours, embeddings = self.reader(crops.permute(0, 3, 1, 2).float())
        return symbols.softmax(1) @ self.merge, colours.softmax(1), embeddings


def export_finder(finder: Finder, path: Path) -> None:
    _export(
        _ShippedFinder(finder), path, 64, {"pictures": {1: "height", 2: "width"}, "maps": {2: "rows", 3: "columns"}}
    )


def export_reader(reader: Reader, spec: Spec, classes: int, path: Path) -> None:
    names = ("crops", "symbols", "colours", "embeddings")
    _export(_ShippedReader(reader, spec, classes), path, CROP, {name: {0: "count"} for name in names})


def _export(network: nn.Module, path: Path, side: int, axes: dict[str, dict[int, str]]) -> None:
    """`axes` names the input and then the outputs, each with the axes whose length may vary."""
    first, *rest = axes
    example = torch.zeros((1, side, side, 3), dtype=torch.uint8)
    part = path.with_suffix(".part")
    with warnings.catch_warnings():
        warnings.simplefilter(
            "ignore"
        )  # the newer exporter needs another package, and writes source paths into the file
        torch.onnx.export(
            network.eval(),
            (example,),
            part,
            input_names=[first],
            output_names=rest,
            dynamic_axes=axes,
            opset_version=17,
            do_constant_folding=False,  # folding would store each turned filter four times
            dynamo=False,
        )
    part.replace(path)
