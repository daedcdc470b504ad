"""Short sounds, made from sines and noise. Those that open a line are brief, so its words are not late."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hardware.speaker import Clip

RATE = 22050
LOUDNESS = 0.6  # a little under the voice
Wave = NDArray[np.float64]


def _time(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def _note(hertz: float, seconds: float, overtones: tuple[float, ...] = (1, 0.4, 0.2)) -> Wave:
    t = _time(seconds)
    tone = np.sum([level * np.sin(2 * np.pi * hertz * n * t) for n, level in enumerate(overtones, 1)], axis=0)
    return _faded(tone * np.exp(-2.5 * t / seconds))


def _slide(start: float, end: float, seconds: float, noise: float = 0.0) -> Wave:
    t = _time(seconds)
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end, len(t))) / RATE
    hiss = np.random.default_rng(0).uniform(-noise, noise, len(t)) * np.exp(-8 * t / seconds)
    return _faded((np.sin(phase) + 0.5 * np.sin(2 * phase) + hiss) * np.exp(-2.5 * t / seconds))


def _faded(wave: Wave) -> Wave:
    """A sudden edge clicks."""
    edge = np.arange(len(wave))
    return np.asarray(wave * np.minimum(1, np.minimum(edge / 40, edge[::-1] / 200)))


def _tune(*notes: tuple[float, float]) -> Wave:
    return np.concatenate([_note(hertz, seconds, (1, 0.6, 0.4, 0.25, 0.1)) for hertz, seconds in notes])


SOUNDS: dict[str, Callable[[], Wave]] = {
    "hit": lambda: _slide(320, 110, 0.11, noise=2.5),
    "crit": lambda: _slide(900, 2600, 0.12, noise=0.4),
    "death": lambda: _slide(420, 70, 0.22, noise=0.5),
    "coin": lambda: np.concatenate([_note(2093, 0.05, (1, 0.2)), _note(3136, 0.12, (1, 0.2))]),
    "quest": lambda: _tune((587, 0.09), (740, 0.09), (880, 0.09), (1175, 0.3)),
    "victory": lambda: _tune(
        (392, 0.14), (523, 0.14), (659, 0.14), (784, 0.3), (698, 0.14), (880, 0.14), (1047, 0.7)
    ),
}


@cache
def sound(name: str) -> Clip:
    wave = SOUNDS[name]()
    return Clip((wave / np.abs(wave).max() * LOUDNESS * 32767).astype("<i2").tobytes(), RATE)


def at_volume(clip: Clip, percent: int) -> Clip:
    """On a curve, so that half way sounds about half as loud."""
    samples = np.frombuffer(clip.samples, "<i2") * (percent / 100) ** 1.7
    return Clip(samples.astype("<i2").tobytes(), clip.rate)


def trimmed(clip: Clip) -> Clip:
    """Without the silence that a synthesiser puts before a sentence, and with a short breath after it."""
    samples = np.frombuffer(clip.samples, "<i2")
    loud = np.flatnonzero(np.abs(samples.astype(np.int32)) > 200)
    if not len(loud):
        return Clip(bytes(2), clip.rate)
    kept = samples[max(0, loud[0] - clip.rate // 100) : loud[-1] + clip.rate // 50]
    return Clip(kept.tobytes() + bytes(2 * (clip.rate // 10)), clip.rate)
