"""What Moonshine hears in English speech that came with no text."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

from models.codec import Array
from models.training.speech.encoder import MOONSHINE, encoded, session_of
from models.words import FEATURES, RATE

LEAD = RATE // 5  # samples of silence at either end
START, END = 1, 2  # tokens
MOST_TOKENS_A_SECOND = 7  # beyond this it is repeating itself
SURE = -0.5  # the mean log-probability of the tokens, from which a text is kept


def transcripts(sounds: list[Array]) -> list[str]:
    """A text is empty where it is not sure. The sounds are decoded together, so they should be alike in length."""
    longest, decoder = max(map(len, sounds)), _decoder()
    frames = np.stack([encoded(np.pad(it, (LEAD, LEAD + longest - len(it))))[:, :FEATURES] for it in sounds])
    names = [it.name for it in decoder.get_inputs() if it.name.startswith("past")]
    past = {name: np.zeros((len(sounds), 8, 0, 36), np.float32) for name in names}
    tokens, certainties, ended = [np.full(len(sounds), START)], [], np.zeros(len(sounds), bool)
    while not ended.all() and len(tokens) < 5 + MOST_TOKENS_A_SECOND * longest / RATE:
        is_later = len(tokens) > 1
        inputs = {"input_ids": tokens[-1][:, None], "encoder_hidden_states": frames, "use_cache_branch": [is_later]}
        logits, *present = decoder.run(None, inputs | past)
        past |= {name: it for name, it in zip(names, present, strict=True) if "decoder" in name or not is_later}
        logits = logits[:, 0]
        certainties.append(np.where(ended, np.nan, -np.log(np.exp(logits - logits.max(1, keepdims=True)).sum(1))))
        tokens.append(np.where(ended, END, logits.argmax(1)))
        ended = tokens[-1] == END
    texts = (
        "".join(_pieces().get(it, "<") for it in row if it != END).replace("▁", " ") for row in np.transpose(tokens[1:])
    )
    sure = ended & (np.nanmean(certainties, axis=0) >= SURE)
    return [text.strip() if is_sure and "<" not in text else "" for text, is_sure in zip(texts, sure, strict=True)]


@cache
def _pieces() -> dict[int, str]:
    vocabulary = json.loads(Path(hf_hub_download(MOONSHINE, "tokenizer.json")).read_bytes())["model"]["vocab"]
    return {token: piece for piece, token in vocabulary.items()}


@cache
def _decoder() -> onnxruntime.InferenceSession:
    return session_of(hf_hub_download(MOONSHINE, "onnx/decoder_model_merged_quantized.onnx"))
