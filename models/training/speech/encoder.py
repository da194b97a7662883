"""Moonshine's pretrained encoder, which gives 288 features of the sound about 42 times a second."""

from functools import cache

import numpy as np
import onnx
import onnxruntime
from huggingface_hub import hf_hub_download

from models.codec import Array
from models.words import FEATURES, levelled

MOONSHINE = "onnx-community/moonshine-tiny-ONNX"
HALF_WAY = "/layers.3/input_layernorm/Div_output_0"  # these features are nearer to the sound, and less to English


def model() -> onnx.ModelProto:
    """Its outputs are the last layer's features, and those from half way."""
    encoder = onnx.load(hf_hub_download(MOONSHINE, "onnx/encoder_model_quantized.onnx"))
    encoder.graph.output.append(
        onnx.helper.make_tensor_value_info(HALF_WAY, onnx.TensorProto.FLOAT, [1, "t", FEATURES])
    )
    return encoder


def encoded(samples: Array) -> Array:
    """Frames × both outputs, side by side."""
    return np.concatenate(_session().run(None, {"input_values": levelled(samples)}), 2)[0]


def session_of(model: bytes | str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)


@cache
def _session() -> onnxruntime.InferenceSession:
    return session_of(model().SerializeToString())
