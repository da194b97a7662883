"""Opens a shipped ONNX model."""

from functools import cache
from pathlib import Path

import onnxruntime

from scorekeeper.errors import UnorefError

onnxruntime.disable_telemetry_events()  # some Windows builds ignore the variable that `models` sets


@cache
def open_network(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # One thread, asleep between reads: the networks are small, and the laptop has other things to do.
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # it keeps a plan, and its memory, for every batch size that it meets
    options.enable_cpu_mem_arena = False  # or each network would keep to itself the most that it has ever needed
    options.log_severity_level = 3
    try:
        path.open("rb").close()
    except OSError as error:
        raise UnorefError(f"The model {path.name} cannot be opened ({error.strerror}). Install unoref again.") from None
    # onnxruntime keeps a copy of a model that is given as bytes, but takes no name that is not valid UTF-8.
    model = str(path) if str(path).isprintable() else path.read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
