"""The one ONNX file that joins the pretrained encoder to the heads."""

import io
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from models.training.speech import encoder
from models.training.speech.head import Head
from models.training.speech.phone_head import PhoneHead
from models.words import FEATURES

OUTPUTS = {"words": 2, "check": 2, "phones": 1, "frames": 1}  # and the axis of time in each


class Heads(nn.Module):
    """All that follows the encoder. It gives the frames too, for taught words.

    `words` knows the five words among all kinds of sound, and `check` has learnt only to tell each from talk that is
    like it. People's taught words are stored in units of `mean` and `spread`, so those two must never change.
    """

    def __init__(self) -> None:
        super().__init__()
        self.words, self.check, self.phones = Head(FEATURES), Head(FEATURES), PhoneHead()
        self.mean, self.spread = nn.Buffer(torch.zeros(FEATURES)), nn.Buffer(torch.ones(FEATURES))

    def forward(self, last: Tensor, half_way: Tensor) -> tuple[Tensor, ...]:
        frames = functional.avg_pool1d(((last - self.mean) / self.spread).transpose(1, 2), 2).transpose(1, 2)
        return self.words(last), self.check(last), self.phones(torch.cat([last, half_way], 2)).exp(), frames


def export(heads: Heads, path: Path) -> None:
    bottom, file, inputs = encoder.model(), io.BytesIO(), ["last", "half_way"]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they urge the newer exporter, which writes source paths into the file
        torch.onnx.export(
            heads.eval(),
            (torch.zeros(1, 41, FEATURES),) * 2,
            file,
            input_names=inputs,
            output_names=list(OUTPUTS),
            dynamic_axes={name: {axis: f"{name}_steps"} for name, axis in (dict.fromkeys(inputs, 1) | OUTPUTS).items()},
            opset_version=bottom.opset_import[0].version,
            dynamo=False,
        )
    with TemporaryDirectory() as folder:
        quantize_dynamic(onnx.load_from_string(file.getvalue()), Path(folder, "top.onnx"), ["MatMul"], per_channel=True)
        small = onnx.load(Path(folder, "top.onnx"))
    _store_in_16_bits(small.graph)
    small.ir_version = bottom.ir_version
    small = onnx.compose.add_prefix(small, "head/", rename_inputs=False, rename_outputs=False)
    joins = [(output.name, name) for output, name in zip(bottom.graph.output, inputs, strict=True)]
    onnx.save(onnx.compose.merge_models(bottom, small, joins), path)


def _store_in_16_bits(graph: onnx.GraphProto) -> None:
    """The convolutions' weights, which are widened again as the model is opened."""
    for stored in graph.initializer:
        if stored.data_type == onnx.TensorProto.FLOAT and len(stored.dims) == 3:
            name, weights = stored.name, onnx.numpy_helper.to_array(stored).astype("float16")
            stored.CopyFrom(onnx.numpy_helper.from_array(weights, f"{name}.half"))
            graph.node.insert(0, onnx.helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT))
            for described in [it for it in graph.value_info if it.name == name]:
                graph.value_info.remove(described)
