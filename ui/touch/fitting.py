"""Parts that look different by the room that they get, each as plainer parts for that room."""

from msgspec.structs import replace

from ui.pages import build
from ui.pages.parts import FIT, GAP, TOUCH, Face, Field, Group, Items, Part, Space, Text
from ui.touch import sizes
from ui.touch.units import Box, inset, px

Leaves = tuple[tuple[str, int], ...]  # the lists that have been turned, by key, and the leaf that each is at
TURN = "leaf:"  # starts the action of a list's arrow, which is the screen's own: "leaf:2:KEY"
TYPED = 36  # letters on show; a longer text shows its end


def field(part: Field) -> Text:
    shown = "…" + part.text[-TYPED:] if len(part.text) > TYPED else part.text
    return Text(shown + "|", "prompt", shorten=True)


def face(part: Face, box: Box) -> Group:
    """A name, its numbers and, when it is given the height, what it does."""
    roomy, narrow = box[3] >= px(86), box[2] < px(160)
    title = Text(part.title, "label" if narrow or not roomy else "bold", shorten=True)
    portrait = None if narrow else part.portrait
    numbers = build.Row(*part.numbers, Space(), height=19) if part.numbers else None
    if not roomy:
        return build.Row(portrait, build.Column(title, numbers, gap=0))
    tall = box[3] >= px(120)
    text = Text(part.text, "body" if tall else "small", top=True, shorten=True)
    head = build.Row(
        portrait, title, Space(width=8), height=40 if tall else 30
    )  # clear of a chosen card's tick
    return build.Column(head, numbers, text, pad=4, gap=2)


def feed(part: Group, box: Box) -> Group:
    """Lines with no height of their own are urgent, and come first. The others fill up from the bottom."""
    _x, _y, width, room = inset(box, px(part.pad))
    if box[3] < px(30):
        return Group("feed", ())
    urgent = [each for each in part.parts if each.height is None]
    shown: list[Part] = []
    for each in urgent:
        height = max(0, min(sizes.needs(each, 1, width), room / (1 if each is urgent[-1] else 1.6)))
        if height >= px(15):
            shown.append(replace(each, height=height / px(1)))
            room -= height + px(part.gap)
    first = len(shown)
    for each in part.parts[len(urgent) :]:
        room -= sizes.natural(each, 1, width) + px(part.gap)
        if room < -px(part.gap):
            break
        shown.insert(first, each)
    return replace(part, parts=tuple(shown), action=part.action if box[3] >= px(TOUCH) else "")


def leaf(part: Items, box: Box, leaves: Leaves) -> Group:
    """Long lists come a leaf at a time: a tap is surer than a swipe across a table."""
    every = _flowing(part, box) if part.row_height is None else _ruled(part, box, part.row_height)
    if len(every) == 1:
        return every[0]
    at = min(dict(leaves).get(part.key, 0), len(every) - 1)

    def arrow(icon: str, to: int) -> Part:
        there = 0 <= to < len(every)
        button = build.Button(icon=icon, enabled=there, height=None)
        return replace(button, action=f"{TURN}{to}:{part.key}" if there else "")

    count = Text(f"{at + 1}/{len(every)}", "small", align="center", height=18)
    if box[3] < px(2 * TOUCH + 22):  # room for one arrow only, which goes round
        return build.Row(every[at], arrow("down", (at + 1) % len(every)))
    return build.Row(
        every[at], build.Column(arrow("up", at - 1), count, arrow("down", at + 1), width=TOUCH, gap=2)
    )


def _ruled(part: Items, box: Box, row_height: float) -> list[Group]:
    rows = max(1, int((box[3] + px(part.gap) + 1) / px(row_height + part.gap)))
    count = rows * part.columns
    return [
        Group("grid", part.parts[first : first + count], gap=part.gap, columns=part.columns, rows=rows)
        for first in range(0, len(part.parts) or 1, count)
    ]


def _flowing(part: Items, box: Box) -> list[Group]:
    def broken(width: float) -> list[list[Part]]:
        every: list[list[Part]] = [[]]
        used = 0.0
        for each in part.parts:
            tall = min(box[3], sizes.natural(each, 1, width))
            if every[-1] and used + tall > box[3]:
                every.append([])
                used = 0
            every[-1].append(replace(each, height=tall / px(1)) if each.height in (None, FIT) else each)
            used += tall + px(GAP)
        return every

    every = broken(box[2])
    return [build.Column(*parts) for parts in (broken(box[2] - px(TOUCH + GAP)) if every[1:] else every)]
