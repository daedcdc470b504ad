"""A table at its first turn where nothing moves, seen by two cameras that send noisy MJPEG."""

from itertools import cycle
from pathlib import Path
from random import Random

import cv2
import numpy as np

from table.bots import matches
from table.content.drawing import position
from table.content.model import Content
from table.content.packs import base_box
from table.controller.rig import CALIBRATION
from table.devices import Devices
from table.rules.campaign import start
from table.rules.game import Game
from table.rules.state import State
from table.settings import Settings
from vision.board.calibration import Calibration, suggested_points
from vision.pictures import Picture, encode


def first_turn(content: Content) -> State:
    game, rng = Game(content, start.new_campaign(matches.players(4))), Random(1)
    while game.state.phase != "turn":
        game.answer(matches.answer_of("greedy", game, rng))
    return Game.resume(content, game.checkpoint).state


def still_devices(data: Path) -> Devices:
    from table.virtual.board_picture import BoardPicture, Miniature, slot
    from table.virtual.tray_picture import TrayPicture

    cameras, r = Settings().cameras, Game(base_box(), first_turn(base_box())).referee
    spaces = [position(space) for space in (*r.board.plan.spaces, *r.board.plan.blocked)]
    view = BoardPicture(spaces, size=(cameras.board.width, cameras.board.height))
    calibration = Calibration.from_points(
        {at: view.pixel_of(at) for at in suggested_points(spaces)}, view.size
    )
    (data / CALIBRATION).write_text(calibration.to_json())
    figures = [
        Miniature(slot(position(at), n), f.guild or None) for at in r.at for n, f in enumerate(r.at[at])
    ]
    board, tray = view.draw(figures), TrayPicture((cameras.tray.width, cameras.tray.height)).draw()
    pictures = {"board": cycle(_noisy(board)).__next__, "tray": cycle(_noisy(tray)).__next__}
    return Devices(Settings(), pictures=pictures)


def _noisy(picture: Picture) -> list[bytes]:
    rng = np.random.default_rng(1)
    return [
        encode(np.asarray(cv2.add(picture, rng.integers(0, 7, picture.shape, np.uint8)), np.uint8), 85)
        for _ in range(4)
    ]
