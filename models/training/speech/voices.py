"""Speech synthesisers, each of which says a sentence and tells when each word came."""

import json
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.random import Generator

from models.codec import Array
from models.training.speech.audio import load, trimmed
from models.training.speech.talk import Word
from models.words import RATE, resampled
from simulator.render.paint import pick

KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
KOKORO_RATE, KOKORO_FRAME_S = 24_000, 0.025
KOKORO_LEAD_S = 0.05  # its sounds begin this much before their tokens do
KOKORO_DIPHTHONGS = {"oʊ": "O", "əʊ": "Q", "eɪ": "A", "aɪ": "I", "aʊ": "W", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ"}
# For measuring, and not for training.
KOKORO_KEPT_BACK = ("af_kore", "af_sky", "am_liam", "am_puck", "bf_lily", "bm_lewis", "em_alex", "hf_beta", "zf_xiaoyi")
PIPER = "rhasspy/piper-voices"
PIPER_VOICES = (
    "en/en_US/john/medium/en_US-john-medium",
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
)
PIPER_FRAME = 256  # samples
ESPEAK_ACCENTS = ("en-us", "en-gb", "en-gb-scotland", "en-gb-x-rp", "en-029", "en-us-nyc", "en-gb-x-gbclan")
ESPEAK_VARIANTS = (
    *("m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2", "klatt4", "whisperf"),
    *("adam", "anika", "aunty", "belinda", "david", "edward", "grandma", "grandpa", "john", "max", "shelby", "zac"),
)
FLITE_VOICES = ("slt", "rms", "awb", "kal16")


class Utterance(NamedTuple):
    samples: Array
    words: list[tuple[str, float, float]]  # each with its start and end, in seconds


def kokoro_styles(folder: Path, *, kept_back: bool = False) -> list[Path]:
    return [path for path in sorted(folder.glob("*.bin")) if (path.stem in KOKORO_KEPT_BACK) == kept_back]


def kokoro(rng: Generator, words: list[Word], styles: list[Path]) -> Utterance:
    """In a voice between two of the published ones, or beyond one of them."""
    for plain, diphthong in KOKORO_DIPHTHONGS.items():
        words = [word._replace(sounds=word.sounds.replace(plain, diphthong)) for word in words]
    vocabulary = _json(KOKORO, "tokenizer.json")["model"]["vocab"]
    text, spans = _spelt(words, vocabulary)
    one, other = (np.fromfile(pick(rng, styles), np.float32) for _ in range(2))
    style = (one + rng.uniform(-0.25, 0.5) * (other - one)).reshape(-1, 1, 256)[rng.integers(4, len(text) + 10)]
    inputs = {
        "input_ids": np.array([[0, *(vocabulary[sound] for sound in text), 0]]),
        "style": style.astype(np.float32),
        "speed": np.array([rng.uniform(0.62, 1.15)], np.float32),
    }
    samples, frames = _session(KOKORO, "onnx/model.onnx", "/encoder/Clip_output_0").run(None, inputs)
    starts = frames.ravel().cumsum() * KOKORO_FRAME_S - KOKORO_LEAD_S
    return Utterance(resampled(samples.ravel(), RATE / KOKORO_RATE), _timed(words, spans, starts))


def piper(rng: Generator, words: list[Word], voices: tuple[str, ...] = PIPER_VOICES) -> Utterance:
    voice = pick(rng, voices)
    config = _json(PIPER, f"{voice}.onnx.json")
    vocabulary, rate = config["phoneme_id_map"], config["audio"]["sample_rate"]
    text, spans = _spelt(words, vocabulary)
    tokens = [vocabulary[sound][0] for sound in f"^{text}$" for sound in (sound, "_")][:-1]  # "_" pads each sound
    scales = [rng.uniform(0.4, 0.9), rng.uniform(0.85, 1.8), rng.uniform(0.5, 1)]  # noise, length, and its noise
    inputs = {"input": [tokens], "input_lengths": [len(tokens)], "scales": np.array(scales, np.float32)}
    samples, frames = _session(PIPER, f"{voice}.onnx", "/Ceil_output_0").run(None, inputs)
    starts = frames.ravel().cumsum()[1::2] * PIPER_FRAME / rate
    return Utterance(resampled(samples.ravel(), RATE / rate), _timed(words, spans, starts))


def by_rule(rng: Generator, words: list[Word]) -> Utterance:
    """eSpeak or Flite. They give no times, so each says only one of the words."""
    word = max(words, key=lambda word: (word.text == "uno", rng.random() + len(word.text)))
    text = ("oono" if word.text == "uno" else word.text) + words[-1].ending
    with TemporaryDirectory() as folder:
        path = Path(folder, "word.wav")
        if rng.random() < 0.6:
            accent = pick(rng, ESPEAK_ACCENTS)
            if word.text in ("uno", "oh no") and rng.random() < 0.4:
                accent, text = pick(rng, ("es", "it", "de")), word.text + text[-1]
            pace, pitch = str(rng.integers(90, 190)), str(rng.integers(20, 99))
            voice = f"{accent}+{pick(rng, ESPEAK_VARIANTS)}"
            command = ["espeak-ng", "-v", voice, "-s", pace, "-p", pitch, "-w", str(path), text]
        else:
            stretch = f"duration_stretch={rng.uniform(0.8, 1.6)}"
            command = ["flite", "-voice", pick(rng, FLITE_VOICES), "--setf", stretch, "-t", text, "-o", str(path)]
        subprocess.run(command, check=True)
        samples = trimmed(load(path))
    return Utterance(samples, [(word.text, 0, len(samples) / RATE)])


def _spelt(words: list[Word], vocabulary: dict[str, object]) -> tuple[str, list[tuple[int, int]]]:
    """The sentence in the sounds that a synthesiser knows, and where each word lies in it."""
    text, spans = "", []
    for word in words:
        sounds = "".join(sound for sound in word.sounds if sound in vocabulary)
        spans.append((len(text), len(text) + len(sounds)))
        text += f"{sounds}{word.ending} "
    return text.strip(), spans


def _timed(words: list[Word], spans: list[tuple[int, int]], starts: Array) -> list[tuple[str, float, float]]:
    return [(word.text, float(starts[a]), float(starts[b])) for word, (a, b) in zip(words, spans, strict=True)]


@cache
def _json(repository: str, name: str) -> dict:  # type: ignore[type-arg]
    return json.loads(Path(hf_hub_download(repository, name)).read_bytes())


@cache
def _session(repository: str, name: str, durations: str) -> onnxruntime.InferenceSession:
    """The model, made to give out the durations that it predicts for its tokens."""
    model = onnx.load(hf_hub_download(repository, name))
    model.graph.output.append(onnx.ValueInfoProto(name=durations))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options)
