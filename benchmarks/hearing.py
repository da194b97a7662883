"""What listening costs a running server, and how soon a word reaches the page: `python -m benchmarks.hearing`.

A synthetic voice talks without a pause, and then stops every few seconds to call a keyword. The sound is sent in real
time, as a page sends it. The same server is first measured with no sound. The clock runs from the end of the word until
the server says that it has heard it clearly, which is when the game has it too. It needs Linux, whose /proc it reads.
Exits with 1 if a target is missed.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

import numpy as np

from benchmarks.limits import UNOREF
from benchmarks.live import cpu_seconds
from hearing.sound import Samples
from models import words
from scorekeeper.calls import WORDS
from tests.hearing.sounds import clip, pcm

CALLS = 20
AROUND_A_CALL_S = 0.3
IDLE_S = 15
PIECE_S = 0.25
ASKED_EVERY = 6  # pieces, as by a page. While keywords are timed, it is asked after each.
UPSAMPLING = 3  # browsers record at 48 kHz
MOST_CPU, LATEST_S, LARGEST_MB = 0.03, 1.0, 2


def talk(keywords: Sequence[str]) -> tuple[Samples, list[tuple[str, float]]]:
    """The sound, and when each keyword in it ends."""
    said, step = clip("talk"), words.RATE // 50
    steps = said[: len(said) // step * step].reshape(-1, step)
    unbroken = steps[steps.std(axis=1) > 0.1 * steps.std()].ravel()
    parts, ends, pause = [], [], np.zeros(round(AROUND_A_CALL_S * words.RATE), np.float32)
    for number in range(CALLS):
        parts.append(unbroken[: -400 * number - 1])  # so that the words fall anywhere in a piece
        if keywords:
            parts += [pause, clip(word := keywords[number % len(keywords)]), pause]
            ends.append((word, sum(map(len, parts)) / words.RATE - AROUND_A_CALL_S))
    return np.concatenate([*parts, unbroken]), ends


def call(address: str, method: str = "GET", body: bytes | None = None) -> Any:
    with urlopen(Request(address, body, method=method)) as answer:
        return json.loads(answer.read() or "null")


def resident_mb(process: int) -> float:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def idle(process: int) -> float:
    """The server's share of a core."""
    time.sleep(IDLE_S / 3)  # for it to finish starting
    before = cpu_seconds(process)
    time.sleep(IDLE_S)
    return (cpu_seconds(process) - before) / IDLE_S


def measured(address: str, process: int, keywords: Sequence[str]) -> tuple[float, list[float]]:
    """The server's share of a core, and each word's delay. One that is never heard takes for ever."""
    sound, ends = talk(keywords)
    call(f"{address}/api/listening", "PUT", b'{"on": true}')
    call(f"{address}/api/sound", "POST", pcm(clip("talk")))  # loads the model
    heard, step = [], round(PIECE_S * words.RATE)
    cpu, began = cpu_seconds(process), time.monotonic()
    for start in range(0, len(sound), step):
        time.sleep(max(0, began + (start + step) / words.RATE - time.monotonic()))
        piece = pcm(np.repeat(sound[start : start + step], UPSAMPLING))
        call(f"{address}/api/sound?rate={UPSAMPLING * words.RATE}", "POST", piece)
        if keywords or start // step % ASKED_EVERY == 0:
            heard.append((call(f"{address}/api/listening")["word"], time.monotonic() - began))
    share = (cpu_seconds(process) - cpu) / (time.monotonic() - began)
    waits = ([t - end for it, t in heard if it == word and -0.5 < t - end < 4] for word, end in ends)
    return share, [min(wait, default=np.inf) for wait in waits]


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = [*UNOREF, "--source", "demo", "--data", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                (address,) = re.findall(r"http://\S+", next(iter(server.stdout or ())))
                call(f"{address}/api/games", "POST", b'{"game": "dice", "players": ["Ann", "Bo"], "mode": "taps"}')
                unheard, smaller = idle(server.pid), resident_mb(server.pid)
                (share, _), (busiest, delays) = (measured(address, server.pid, said) for said in ((), WORDS))
                larger = resident_mb(server.pid)
            finally:
                server.terminate()
    megabytes, heard = words.PATH.stat().st_size / 1e6, [delay for delay in delays if delay < np.inf]
    print(f"The whole server takes {unheard:.1%} of a core and {smaller:.0f} MB while it does not listen")
    print(f"Listening, it takes {share:.1%} in unbroken talk, {busiest:.1%} with the keywords, and {larger:.0f} MB")
    print(f"{len(heard)} of {CALLS} words were heard clearly; the model has {megabytes:.1f} MB")
    print(f"From the end of those: {np.median(heard):.2f} s, and {max(heard, default=np.inf):.2f} s at most")
    return share - unheard > MOST_CPU or max(delays) > LATEST_S or megabytes > LARGEST_MB


if __name__ == "__main__":
    sys.exit(main())
