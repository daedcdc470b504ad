"""What a pack may ask for. The manual quotes these."""

from typing import Annotated

from msgspec import Meta

MAX_PACK_BYTES = 1_000_000
MAX_PACKS = 200
MAX_PACK_FOLDER_FILES = 10_000  # of any kind: more is no folder of packs, and slow to search
MAX_PROBLEMS = 20  # told of one pack
MAX_MAP_SIDE = 18  # spaces: six tiles
MAX_DICE = 60  # in one roll, before crits add theirs
MAX_REROLLS = 20
MAX_MOVE = 5  # every route is listed, and their number grows fivefold with each point

Number = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Signed = Annotated[int, Meta(ge=-99, le=99)]
Dice = Annotated[int, Meta(ge=0, le=MAX_DICE)]
Rerolls = Annotated[int, Meta(ge=0, le=MAX_REROLLS)]
Movement = Annotated[int, Meta(ge=0, le=MAX_MOVE)]
