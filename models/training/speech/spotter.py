"""The pretrained encoder, and the one ONNX file that joins it to the heads."""

import io
import math
import warnings
from functools import cache
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from torch import Tensor, nn
from torch.nn import functional

from models.codec import Array
from models.training.speech.head import Head
from models.words import FEATURES, WINDOW, levelled
from scorekeeper.calls import LIKELY, UNO, WORDS

ENCODER = ("onnx-community/moonshine-tiny-ONNX", "onnx/encoder_model_quantized.onnx")
APART = 6  # moments, by which the two heads may place one word differently
# The check's least logit for a word to be heard clearly. It learnt no colour from a real voice, and doubts them more.
LEAST_FOR_UNO, LEAST_FOR_A_COLOUR = 0.0, -1.2
# A game takes a faint word where it expects one, but "oh no" is as likely at that moment as "UNO". So a little under
# that logit, a word is not heard at all.
STEEPNESS = 3


def encoded(window: Array) -> Array:
    return _encoder().run(None, {"input_values": levelled(window)})[0][0].astype(np.float16)


@cache
def _encoder() -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(hf_hub_download(*ENCODER), options)


class Heads(nn.Module):
    """All that follows the encoder. It gives the frames too, each feature in units of its spread, for taught words.

    `words` knows the five words among all kinds of sound. `check` has learnt only to tell each from talk that is like
    it, so it can lower a score but never raise one.
    """

    def __init__(self) -> None:
        super().__init__()
        self.words, self.check = Head(FEATURES), Head(FEATURES)
        self.mean, self.spread = nn.Buffer(torch.zeros(FEATURES)), nn.Buffer(torch.ones(FEATURES))

    def forward(self, frames: Tensor) -> tuple[Tensor, Tensor]:
        checked = functional.max_pool1d(self.check(frames), 2 * APART + 1, 1, APART)
        least = torch.tensor([[LEAST_FOR_UNO if word == UNO else LEAST_FOR_A_COLOUR] for word in WORDS])
        logits = torch.minimum(self.words(frames), STEEPNESS * (checked - least) + math.log(LIKELY / (1 - LIKELY)))
        standard = ((frames - self.mean) / self.spread).transpose(1, 2)
        return logits, functional.avg_pool1d(standard, 2).transpose(1, 2)


def export(heads: Heads, path: Path) -> None:
    encoder, file = onnx.load(hf_hub_download(*ENCODER)), io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they urge the newer exporter, which writes source paths into the file
        torch.onnx.export(
            heads.eval(),
            (torch.from_numpy(encoded(np.zeros(WINDOW, np.float32))).float()[None],),
            file,
            input_names=["encoded"],
            output_names=["logits", "frames"],
            dynamic_axes={"encoded": {1: "steps"}, "logits": {2: "moments"}, "frames": {1: "moments"}},
            opset_version=encoder.opset_import[0].version,
            dynamo=False,
        )
    top = onnx.load_from_string(file.getvalue())
    top.ir_version = encoder.ir_version
    top = onnx.compose.add_prefix(top, "head/", rename_inputs=False, rename_outputs=False)
    joined = onnx.compose.merge_models(encoder, top, [(encoder.graph.output[0].name, "encoded")])
    onnx.save(joined, path)
