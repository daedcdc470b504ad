"""Train the base detector: train.py SCENES_FOLDER STEPS OUT.onnx [START.pt]

Needs torch and onnx, which the product does not. vision/board/base_detector.py has its inputs and outputs.
"""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

CROP, STRIDE, SPACE, BATCH = 96, 4, 32, 16
CELLS = CROP // STRIDE


def layer(inputs, outputs, stride=1):
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


class BaseDetector(nn.Module):
    def __init__(self):
        super().__init__()
        self.fine = nn.Sequential(layer(16, 24, 2), layer(24, 48, 2))
        self.finer = layer(48, 48)
        self.middle = nn.Sequential(layer(48, 64, 2), layer(64, 64))
        self.coarse = nn.Sequential(layer(64, 64, 2), layer(64, 64))
        self.joined = nn.Sequential(layer(64, 64), nn.Conv2d(64, 48, 1))
        self.head = nn.Sequential(layer(48, 32), nn.Conv2d(32, 10, 3, padding=1))
        self.head[-1].bias.data[:4] = -4

    def forward(self, planes):
        fine = self.fine(planes)
        fine = fine + self.finer(fine)
        middle = self.middle(fine)
        middle = middle + F.interpolate(self.coarse(middle), scale_factor=2.0)
        return self.head(fine + F.interpolate(self.joined(middle), scale_factor=2.0))


def planes_of(empty, before, now, known, has_empty):
    """As vision/board/base_detector.py lays them out, from the logarithms of the pictures."""
    since, added = 2 * (now - before), 2 * (now - empty) * has_empty
    tints = [change - change.roll(1, 1) for change in (since, added)]
    sizes = [change.abs() for change in (since, added, added - since * has_empty, *tints)]
    sizes = [(size[:, :1] + size[:, 1:2] + size[:, 2:]) / 2 for size in sizes]
    return torch.cat([now, since, added, *sizes, known, has_empty.expand_as(known)], 1)


def known_of(rng, marks):
    """Where the tracker believes that figures stood before: nearly always right, and sometimes not told."""
    present, arrived, left = (marks[marks[:, 0] == what, 1:3] for what in (1, 2, 3))
    stayed = present[~(present[:, None] == arrived).all(2).any(1)]
    points = np.vstack([stayed, left])
    points = points[rng.random(len(points)) > (0.05 if rng.random() < 0.78 else 1)]
    if rng.random() < 0.15:
        points = np.vstack([points, rng.uniform(0, CELLS, (1, 2))])
    points = points + rng.normal(0, 1, points.shape) * np.where(
        rng.random((len(points), 1)) < 0.12, 1.6, 0.35
    )
    across, down = np.exp(
        -((np.arange(CROP) - ((points.T[..., None] + 0.5) * STRIDE - 0.5)) ** 2) / (2 * 4**2)
    )
    return (2 * down.T @ across).astype(np.float32)


class Scenes:
    def __init__(self, folder):
        self.folder, self.files = folder, {}

    def refresh(self):
        """More scenes may be made while training runs."""
        for path in sorted(self.folder.glob("*.npz")):
            if path not in self.files:
                self.files[path] = dict(np.load(path))

    def batch(self, rng):
        files, rows = list(self.files.values()), []
        for _ in range(BATCH):
            file = files[rng.integers(len(files))]
            n = rng.integers(len(file["marks"]))
            rows.append(
                self.sample(rng, *(file[key][n] for key in ("pictures", "marks", "cover", "on_squares")))
            )
        return [torch.from_numpy(np.stack(column)) for column in zip(*rows, strict=True)]

    @staticmethod
    def sample(rng, pictures, marks, cover, on_squares):
        x, y = rng.integers(len(cover) - CELLS + 1, size=2)
        pictures = pictures[y * STRIDE :, x * STRIDE :][:CROP, :CROP].copy()
        cover, marks = cover[y : y + CELLS, x : x + CELLS], marks.copy()
        marks[:, 1:3] = marks[:, 1:3] * SPACE / STRIDE - (x, y) - 0.5
        has_empty, kind = rng.random() < (0.3 if on_squares else 0.85), rng.random()
        if kind < 0.05 and not cover.any():  # a count of the figures: nothing has moved
            pictures[..., 3:6] = pictures[..., 6:]
            marks[marks[:, 0] > 1, 0] = 0
        return pictures, marks, cover, known_of(rng, marks)[..., None], np.float32(has_empty)


def targets_of(marks):
    """For present, arrived and left: a bump at each base. Also each cell's nearest rim and nudge."""
    cells = torch.arange(CELLS)
    across, down = (torch.exp(-((cells - marks[..., n, None]) ** 2) / (2 * 0.85**2)) for n in (1, 2))
    used = int((marks[..., 0] > 0).any(0).nonzero().max()) + 1
    bumps, marks = down[:, :used, :, None] * across[:, :used, None, :], marks[:, :used]
    heat, nearest = zip(
        *((bumps * (marks[..., 0] == n)[..., None, None]).max(1) for n in (1, 2, 3)), strict=True
    )
    rim = marks[..., 3].gather(1, nearest[0].flatten(1)).view(-1, 1, CELLS, CELLS)
    nudged = marks[..., 4].gather(1, nearest[1].flatten(1)).view(-1, 1, CELLS, CELLS)
    return torch.cat([torch.stack(heat, 1), nudged, rim], 1)


def prepared(rng, pictures, marks, cover, known, has_empty):
    targets = torch.cat([targets_of(marks), cover[:, None] / 255], 1)
    pictures, known = pictures.permute(0, 3, 1, 2).contiguous(), known.permute(0, 3, 1, 2)
    for axis in (2, 3):
        if rng.random() < 0.5:
            pictures, known, targets = pictures.flip(axis), known.flip(axis), targets.flip(axis)
    if rng.random() < 0.5:
        pictures, known, targets = (part.transpose(2, 3).contiguous() for part in (pictures, known, targets))
    exposure = torch.exp(0.1 + 0.22 * torch.randn(BATCH, 1, 1, 1) + 0.08 * torch.randn(BATCH, 3, 1, 1))
    haze = torch.rand(BATCH, 1, 1, 1) ** 3 * 60
    pictures = pictures.float().mul_(exposure.repeat(1, 3, 1, 1)).add_(haze).clamp_(max=255)
    level = (pictures[:, 3:6].mean((1, 2, 3), keepdim=True) + 130) / 2
    three = pictures.div_(level).add_(0.25).log_().bfloat16().chunk(3, 1)
    planes = planes_of(*three, known.bfloat16(), has_empty.view(-1, 1, 1, 1).bfloat16())
    return planes.contiguous(memory_format=torch.channels_last), targets


def losses(told, targets):
    heat, nudged, rim, cover = targets[:, :3], targets[:, 3], targets[:, 4].long(), targets[:, 5]
    visible = 1 - F.max_pool2d(cover[:, None], 3, 1, 1)
    entropy = -(torch.xlogy(heat, heat) + torch.xlogy(1 - heat, 1 - heat))
    bases = (F.binary_cross_entropy_with_logits(told[:, :3], heat, reduction="none") - entropy) * visible
    near = (heat > 0.3) * visible
    return torch.stack(
        [
            *bases.sum((0, 2, 3)),
            0.15 * F.binary_cross_entropy_with_logits(told[:, 3], cover, reduction="sum"),
            0.2 * F.binary_cross_entropy_with_logits(told[:, 4], nudged, near[:, 1], reduction="sum"),
            0.15 * (F.cross_entropy(told[:, 5:], rim, reduction="none") * near[:, 0]).sum(),
        ]
    ) / len(told)


def export(net, out):
    torch.save(net.state_dict(), out.with_suffix(".pt"))
    copy = BaseDetector().eval()
    copy.load_state_dict(net.state_dict())
    free = {"planes": {2: "height", 3: "width"}}
    example = torch.zeros(1, 16, CROP, CROP)
    torch.onnx.export(copy, example, out, input_names=["planes"], dynamic_axes=free, dynamo=False)


def main(folder, steps, out, start=None):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    rng, scenes, net = np.random.default_rng(steps), Scenes(Path(folder)), BaseDetector()
    if start:
        net.load_state_dict(torch.load(start))
    net = net.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.03, fused=True)
    recent = torch.zeros(6)
    for step in range(1, steps + 1):
        if step % 500 == 1:
            scenes.refresh()
        optimiser.param_groups[0]["lr"] = 4e-3 * min(step / 200, 1, 1.4 * (1 - step / steps))
        planes, targets = prepared(rng, *scenes.batch(rng))
        with torch.autocast("cpu", torch.bfloat16):
            told = net(planes)
        parts = losses(told.float().contiguous(), targets)
        optimiser.zero_grad()
        parts.sum().backward()
        optimiser.step()
        recent += parts.detach()
        if step % 500 == 0 or step == steps:
            print(step, f"{time.process_time():.0f} s", (recent / 500).numpy().round(2), flush=True)
            recent.zero_()
            export(net, Path(out))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), *sys.argv[3:])
