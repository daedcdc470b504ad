"""Train a network on rendered scenes: train.py {finder,face} STEPS RATE FOLDER

Goes on from FOLDER/<network>.pt if that is there, and writes FOLDER/<network>.onnx. Needs torch and onnx.
"""

import random
import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.dice.networks import CROP, FACE, KINDS

Batch = dict[str, Tensor]
INKED = 24  # crops of a batch whose ink is drawn: that is the slowest part, and the soonest learnt


def layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def doubled(maps: Tensor) -> Tensor:
    return functional.interpolate(maps, scale_factor=2.0)


class Finder(nn.Module):
    """For each 4x4 pixels: is a top face's centre here, where exactly, and how wide is the face?"""

    batch, outputs = 24, ("cells",)

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 16, 2, 4), layer(16, 32, 2), layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(layer(48, 64, 2), layer(64, 64), layer(64, 64), layer(64, 48, kernel=1))
        self.head = nn.Sequential(layer(48, 48), nn.Conv2d(48, 16, 1))
        self.head[1].bias.data[:4] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        return self.head(fine + doubled(self.coarse(fine)))

    def losses(self, batch: Batch) -> list[Tensor]:
        pictures, labels = batch["pictures"], batch["labels"]
        x, y, side, shown = labels.unbind(2)
        last = pictures.shape[-1] - 1
        if random.random() < 0.5:
            pictures, x = pictures.flip(3), last - x
        if random.random() < 0.5:
            pictures, y = pictures.flip(2), last - y
        if random.random() < 0.5:
            pictures, x, y = pictures.transpose(2, 3), y, x
        cells = functional.pixel_shuffle(run(self, (pictures - 0.45) * 4).float(), 2)
        middles = torch.arange(cells.shape[-1]) * 4 + 1.5
        dx, dy = x[..., None, None] - middles, y[..., None, None] - middles[:, None]
        width = (side * 0.16).clamp(min=2.2)[..., None, None]
        bumps = torch.exp(-((dx**2 + dy**2) / (2 * width**2)).clamp(max=30)) * (side > 0)[..., None, None]
        bump, owner = bumps.max(1)

        def owners(values: Tensor) -> Tensor:
            return values.expand_as(bumps).gather(1, owner[:, None])[:, 0]

        clear, size = owners(shown[..., None, None]) > 0.5, owners(side[..., None, None]).clamp(min=8)
        share = 1 + (20 / size - 1) * (bump > 0.05)  # or large dice would count for more than small ones
        weight = share * (clear | (bump < 0.02)) * ((cells[:, 0].sigmoid() - bump).abs() + 0.02)
        heat = (
            functional.binary_cross_entropy_with_logits(cells[:, 0], bump, reduction="none") * weight
        ).sum()
        near = bump * share * (bump > 0.25) * clear
        wanted = torch.stack([owners(dx) / size * 4, owners(dy) / size * 4, (size / 20).log() * 2], 1)
        place = ((cells[:, 1:] - wanted).abs().sum(1) * near).sum() / (near.sum() + 1)
        return [heat / (4 * len(labels)), place]


class Face(nn.Module):
    """For one crop: the numbers that networks.Look unpacks, and the top face's ink."""

    batch, outputs = 96, ("numbers", "ink")

    def __init__(self) -> None:
        super().__init__()
        self.fine = layer(3, 32, 2, 4)
        self.middle = nn.Sequential(layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(layer(48, 80, 2), layer(80, 80), layer(80, 80))
        self.whole = nn.Sequential(
            layer(80, 96, 2),
            nn.Flatten(),
            nn.Linear(96 * 9, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
            nn.Linear(160, 11 + len(KINDS)),
        )
        self.from_coarse, self.from_middle = layer(80, 48, kernel=1), layer(48, 32, kernel=1)
        self.ink = nn.Sequential(layer(32, 16, kernel=1), layer(16, 16), nn.Conv2d(16, 4, 1))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        numbers = self.whole(coarse)
        if self.training:
            fine, middle, coarse = fine[:INKED], middle[:INKED], coarse[:INKED]
        context = self.from_middle(middle + doubled(self.from_coarse(coarse)))
        return numbers, self.ink(fine + doubled(context))

    def losses(self, batch: Batch) -> list[Tensor]:
        crops, ink = batch["pictures"], batch["ink"][:INKED, None] / 255
        x, y, side, angle, wide, skew, lean_x, lean_y, kind, odd = batch["labels"].unbind(1)
        x, y = (x - (CROP - 1) / 2) / FACE, (y - (CROP - 1) / 2) / FACE
        if random.random() < 0.5:
            crops, ink, x, angle, skew, lean_x = crops.flip(3), ink.flip(3), -x, -angle, -skew, -lean_x
        if random.random() < 0.5:
            crops, ink, y, angle, skew, lean_y = crops.flip(2), ink.flip(2), -y, -angle, -skew, -lean_y
        if random.random() < 0.5:
            crops, ink, angle, wide = crops.transpose(2, 3), ink.transpose(2, 3), -angle, -wide
            x, y, lean_x, lean_y = y, x, lean_y, lean_x
        crops = (crops - crops.mean((1, 2, 3), keepdim=True)) / (crops.std((1, 2, 3), keepdim=True) + 0.02)
        numbers, drawn = (output.float() for output in run(self, crops))
        is_die = kind >= 0
        size = (side.clamp(min=1) / FACE).log()
        place = [x * 8, y * 8, size * 6, (angle * 4).cos(), (angle * 4).sin(), wide * 10, skew * 10]
        wanted = torch.stack([*place, lean_x * 3, lean_y * 3], 1)
        counts = is_die * (1 - 0.8 * odd)
        cross_entropy = functional.binary_cross_entropy_with_logits
        each_pixel = cross_entropy(functional.pixel_shuffle(drawn, 2), ink, reduction="none")
        each_face = functional.cross_entropy(numbers[:, 11:], kind.clamp(min=0).long(), reduction="none")
        return [
            (
                functional.smooth_l1_loss(numbers[:, :9], wanted, beta=0.1, reduction="none").mean(1) * counts
            ).mean()
            * 4,
            cross_entropy(numbers[:, 9], is_die.float()) * 1.5,
            (cross_entropy(numbers[:, 10], odd, reduction="none") * is_die).mean(),
            (each_face * counts).mean(),
            (each_pixel.mean((1, 2, 3)) * counts[:INKED]).mean() * 10,
        ]


def run(network: nn.Module, pictures: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        return network(pictures.contiguous(memory_format=torch.channels_last))


def recoloured(pictures: Tensor) -> Tensor:
    """The same scenes with other colours, saturation, tint and brightness."""
    count = len(pictures)
    saturation = torch.empty(count, 1, 1).uniform_(0.7, 1.25)
    mixing = (torch.eye(3) * saturation + (1 - saturation) / 3)[:, :, torch.randperm(3)]
    gain = (torch.randn(count, 1, 3) * 0.08 + torch.randn(count, 1, 1) * 0.15).exp() / 255
    mixed = torch.bmm(pictures.float().flatten(1, 2), mixing * gain).view(pictures.shape)
    return mixed.clamp_(0, 1).permute(0, 3, 1, 2)


def save(network: nn.Module, stem: Path, size: int) -> None:
    torch.save(network.state_dict(), stem.with_suffix(".pt"))
    free = {0: "count", 2: "high", 3: "wide"} if isinstance(network, Finder) else {0: "count"}
    torch.onnx.export(
        network,
        (torch.zeros(2, 3, size, size),),
        stem.with_suffix(".onnx"),
        input_names=["pictures"],
        output_names=list(network.outputs),
        dynamic_axes={"pictures": free},
        dynamo=False,
    )


def main(name: str, step_count: str, rate: str, folder: str) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    stem, steps = Path(folder, name), int(step_count)
    network = {"finder": Finder, "face": Face}[name]().to(memory_format=torch.channels_last)
    if stem.with_suffix(".pt").exists():
        network.load_state_dict(torch.load(stem.with_suffix(".pt")))
    files = [np.load(path) for path in sorted(Path(folder).glob(f"{name}-*.npz"))]
    scenes = {key: torch.from_numpy(np.concatenate([file[key] for file in files])) for key in files[0]}
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, float(rate), steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    recent = []
    for step in range(1, steps + 1):
        chosen = torch.randint(len(scenes["labels"]), (network.batch,))
        batch = {key: values[chosen] for key, values in scenes.items()}
        losses = torch.stack(network.losses(batch | {"pictures": recoloured(batch["pictures"])}))
        optimiser.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        recent.append(losses.detach())
        if step % 1000 == 0 or step == steps:
            print(step, f"{time.process_time():.0f} s", torch.stack(recent).mean(0), flush=True)
            save(network, stem, scenes["pictures"].shape[1])
            recent.clear()


if __name__ == "__main__":
    main(*sys.argv[1:])
