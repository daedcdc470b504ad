"""The theme and the widgets that every screen is made of. Sizes are in units: see theme.py."""

import ui.window  # noqa: F401  (it must speak to Kivy before anything imports that)
from ui.widgets import theme
from ui.widgets.buttons import Button, Choices, Stepper, Switch, Tile
from ui.widgets.layout import FIT, Column, Grid, Panel, Part, Row, Space, Stack
from ui.widgets.pager import Pager
from ui.widgets.pictures import Die, Emblem, Icon, Photo, Stat
from ui.widgets.screen import Dialog, Screen
from ui.widgets.text import Text

__all__ = [
    "FIT",
    "Button",
    "Choices",
    "Column",
    "Dialog",
    "Die",
    "Emblem",
    "Grid",
    "Icon",
    "Pager",
    "Panel",
    "Part",
    "Photo",
    "Row",
    "Screen",
    "Space",
    "Stack",
    "Stat",
    "Stepper",
    "Switch",
    "Text",
    "Tile",
    "theme",
]
