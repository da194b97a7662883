"""The training loop: one optimiser, one schedule and checkpoints, for either network."""

import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

Lesson = Callable[[Generator], tuple[Tensor, dict[str, float]]]  # draws a batch; gives its loss and figures to report

WARM_UP = 60  # steps
REPORT_EVERY = 500
MOMENTUM, DECAY = 0.93, 0.04
HIDDEN_RATE, OTHER_RATE = 0.012, 0.004


def _orthogonal(update: Tensor) -> Tensor:
    """The nearest orthogonal matrix, roughly, by Newton-Schulz steps with the coefficients published for Muon."""
    x = update.reshape(len(update), -1)
    tall = x.shape[0] > x.shape[1]
    x = (x.T if tall else x) / (x.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return (x.T if tall else x).reshape(update.shape)


def fit(network: nn.Module, lesson: Lesson, steps: int, checkpoint: Path, pace: float = 1) -> None:
    """Train for `steps` more steps, from the checkpoint if there is one. The rate falls from `pace` to nothing.

    Hidden weights take orthogonalised steps (Muon), which learns more from each picture than Adam does. PyTorch's
    own Muon takes no convolutions and works in bfloat16, which most CPUs only emulate.
    """
    done = _restore(network, checkpoint)
    network.train()
    hidden = [weight for name, weight in network.named_parameters() if weight.ndim > 1 and "head" not in name]
    others = [weight for weight in network.parameters() if all(weight is not other for other in hidden)]
    adam = torch.optim.AdamW(others, weight_decay=0, fused=True)
    velocities = [torch.zeros_like(weight) for weight in hidden]
    rng, figures, began = np.random.default_rng(done), defaultdict(list), time.process_time()
    in_bfloat16 = _has_bfloat16()
    for step in range(1, steps + 1):
        rate = pace * min(step / WARM_UP, 1, 1.4 * (1.01 - step / steps))
        with torch.autocast("cpu", enabled=in_bfloat16):
            loss, measured = lesson(rng)
        network.zero_grad()
        loss.backward()
        adam.param_groups[0]["lr"] = OTHER_RATE * rate
        adam.step()
        with torch.no_grad():
            for weight, velocity in zip(hidden, velocities, strict=True):
                velocity.lerp_(weight.grad, 1 - MOMENTUM)
                weight.mul_(1 - HIDDEN_RATE * rate * DECAY)
                weight.sub_(_orthogonal(weight.grad.lerp(velocity, MOMENTUM)), alpha=HIDDEN_RATE * rate)
        for name, value in measured.items():
            figures[name].append(value)
        if step % REPORT_EVERY == 0 or step == steps:
            means = " ".join(f"{name} {np.nanmean(values):.4f}" for name, values in figures.items())
            print(f"{checkpoint.stem} {step}/{steps} {means} ({time.process_time() - began:.0f} s)", flush=True)
            figures.clear()
            torch.save({"steps": done + step, "weights": network.state_dict()}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


def _has_bfloat16() -> bool:
    """Where the processor has it, training is half as fast again. Elsewhere it is emulated, and far slower."""
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _restore(network: nn.Module, checkpoint: Path) -> int:
    """Load the checkpoint, if there is one, and say how many steps it has had."""
    network.to(memory_format=torch.channels_last)
    if not checkpoint.exists():
        return 0
    saved = torch.load(checkpoint)
    network.load_state_dict(saved["weights"])
    return saved["steps"]


def keep(network: nn.Module, path: Path) -> None:
    """Save the weights alone, and small, for `load_state_dict`."""
    torch.save({name: value.half() if value.ndim > 1 else value for name, value in network.state_dict().items()}, path)


def as_batch(rng: Generator, pictures: list[np.ndarray] | np.ndarray) -> Tensor:
    """Pictures as a tensor, each under slightly different light, so that no scene is seen twice alike."""
    batch = torch.from_numpy(np.asarray(pictures)).float()
    count = len(batch)
    gains = np.exp(rng.normal(0, 0.15, (count, 1, 1, 1)) + rng.normal(0, 0.04, (count, 1, 1, 3)))
    offsets = rng.normal(0, 6, (count, 1, 1, 1))
    batch.mul_(torch.tensor(gains, dtype=torch.float32)).add_(torch.tensor(offsets, dtype=torch.float32))
    return batch.clamp_(0, 255).permute(0, 3, 1, 2)
