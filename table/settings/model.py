"""Every setting, with its default, its limits and the comment that it gets in the file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

VERSION = 1
MOST_LEDS = 1500

Corner = Literal["top-left", "top-right", "bottom-right", "bottom-left"]
AttackFace = Literal["sword", "bow", "attack-crit"]
DefenseFace = Literal["shield", "blank", "defense-crit"]
Pin = Annotated[int, Meta(ge=0, le=27)]
Leds = Annotated[int, Meta(ge=0, le=MOST_LEDS)]
FOUR = Meta(min_length=4, max_length=4)
SIX = Meta(min_length=6, max_length=6)


def about(comment: str, least: float | None = None, most: float | None = None) -> Meta:
    return Meta(description=comment, ge=least, le=most)


FirstLed = Annotated[Leds, about("Its first LED on the chain, counting from 0.")]


class Phones(Struct, frozen=True):
    enabled: Annotated[bool, about("Let phones join. While false, no port is open.")] = False
    hotspot: Annotated[bool, about("Leave the home Wi-Fi, and make the table's own.")] = False
    address: Annotated[str, about('The one address to listen on, as "192.168.1.20"; "" is all.')] = ""
    port: Annotated[int, about("0 picks a free one at each start.", 0, 65535)] = 8780


class Screen(Struct, frozen=True):
    language: Annotated[str, about('"auto" follows the system; or "en", "es".')] = "auto"
    display: Annotated[str, about('With two screens, the one to use, as "HDMI-A-2"; "" guesses.')] = ""
    rotation: Annotated[Literal[0, 90, 180, 270], about("Degrees to turn the picture and touches.")] = 0
    face_seat: Annotated[bool, about("Turn the screen to face the player whose turn it is.")] = False
    photos: Annotated[bool, about("Show the board and the heroes as the board camera sees them.")] = False
    brightness: Annotated[int, about("The backlight, in percent.", 10, 100)] = 100
    dim_after_minutes: Annotated[int, about("Dim when idle for this long; 0 never dims.", 0, 240)] = 5


class Play(Struct, frozen=True):
    hints: Annotated[bool, about("Show reach, guards and the odds of each attack.")] = True
    guided: Annotated[bool, about("Explain each rule as it comes up, until the scenario ends.")] = False
    monsters: Annotated[Literal["players", "table"], about("Who decides for the monsters.")] = "players"
    packs: Annotated[str, about('The folder of content packs; "" is "packs" in the data folder.')] = ""
    boxes: Annotated[tuple[str, ...], about('The boxes that you own besides the core, or "all".')] = ()
    heroes: Annotated[tuple[str, ...], about("Single heroes that you own of the other boxes.")] = ()


class Dice(Struct, frozen=True):
    rolls: Annotated[
        Literal["tray", "hand", "table"],
        about(
            "The camera reads the tray (by hand if there is none), players tap faces in, or the table rolls."
        ),
    ] = "tray"
    rivals: Annotated[Literal["players", "table"], about("Who rolls for whatever the table plays.")] = (
        "players"
    )
    kind: Annotated[Literal["arcadia", "pips", "taught"], about("The dice that you throw.")] = "arcadia"
    taught: Annotated[str, about('The file of taught dice; "" is the one taught on the screen.')] = ""
    attack_pips: Annotated[tuple[AttackFace, ...], SIX, about("What pips 1 to 6 mean in an attack.")] = (
        *("sword", "sword", "sword"),
        *("bow", "bow", "attack-crit"),
    )
    defense_pips: Annotated[tuple[DefenseFace, ...], SIX, about("What pips 1 to 6 mean in defense.")] = (
        *("blank", "blank", "blank", "blank"),
        *("shield", "defense-crit"),
    )
    attack_dice: Annotated[int, about("Attack dice that you own; larger rolls take turns.", 1, 25)] = 8
    defense_dice: Annotated[int, about("Defense dice that you own.", 1, 25)] = 6


Source = Annotated[
    str, about('"pi:0", "usb:NAME" (see `arcadia-table doctor`), "file:VIDEO", or "" for none.')
]
Width = Annotated[int, about("The picture's width in pixels.", 160, 8192)]
Height = Annotated[int, about("The picture's height in pixels.", 120, 8192)]
Fps = Annotated[int, about("Frames a second.", 2, 60)]


class BoardCamera(Struct, frozen=True):
    source: Source = ""
    width: Width = 2304
    height: Height = 1296
    fps: Fps = 10


class TrayCamera(BoardCamera, frozen=True):
    width: Width = 1280
    height: Height = 720


class Cameras(Struct, frozen=True):
    lock: Annotated[bool, about("Measure exposure, white balance and focus, then hold them.")] = True
    mains_hz: Annotated[Literal[50, 60], about("Your mains frequency, against flickering lamps.")] = 50
    find_board: Annotated[
        bool, about("Find each map by itself. If not, go by the calibration made by hand.")
    ] = True
    tray_region: Annotated[
        tuple[Annotated[float, Meta(ge=0, le=1)], ...],
        about(
            "The tray as [left, top, right, bottom], from 0 to 1, in the tray camera's picture or else the "
            "board camera's. [] is all of the former, or none of the latter."
        ),
    ] = ()
    board: BoardCamera = BoardCamera()
    tray: TrayCamera = TrayCamera()


class Recording(Struct, frozen=True):
    enabled: Annotated[bool, about("Keep still pictures and answers, for tests and bug reports.")] = False
    max_megabytes: Annotated[int, about("The most that recordings may take.", 1, 100_000)] = 500


class Border(Struct, frozen=True):
    """A strip round the board."""

    first: FirstLed = 0
    sides: Annotated[tuple[Leds, ...], FOUR, about("LEDs along the [top, right, bottom, left].")] = (42,) * 4
    start: Annotated[Corner, about("Where it starts, with the map the way up that the screen shows.")] = (
        "top-left"
    )
    clockwise: Annotated[bool, about("The way it runs, seen from above.")] = True
    leds_per_metre: Annotated[
        int, about("Finds the rows and columns of a map centred in the frame; 0 fills the frame.", 0, 400)
    ] = 60

    @property
    def count(self) -> int:
        return sum(self.sides)


class Ring(Struct, frozen=True):
    """A ring round the dice tray."""

    first: FirstLed = 0
    count: Annotated[Leds, about("Its LEDs; 0 for no ring.")] = 0


class Grid(Struct, frozen=True):
    """One LED for each space, with the map in its top left corner."""

    first: FirstLed = 0
    columns: Annotated[Leds, about("LEDs across; 0 for no grid.")] = 0
    rows: Annotated[Leds, about("LEDs down.")] = 0
    start: Annotated[Corner, about("Where it starts.")] = "top-left"
    along: Annotated[Literal["rows", "columns"], about("The way it runs.")] = "rows"
    zigzag: Annotated[bool, about("Every other line runs backwards.")] = True

    @property
    def count(self) -> int:
        return self.columns * self.rows


class Lights(Struct, frozen=True):
    port: Annotated[str, about('The LED controller, as "/dev/serial/by-id/NAME"; "" for none.')] = ""
    baud: Annotated[int, about("The same as in WLED's Sync settings.", 9600, 2_000_000)] = 115_200
    answers: Annotated[bool, about("WLED answers the table; false for a plain Adalight sketch.")] = True
    brightness: Annotated[int, about("The cap, in percent of full power.", 0, 100)] = 50
    max_milliamps: Annotated[int, about("What the LEDs may draw from their supply.", 100, 60_000)] = 1500
    gamma: Annotated[float, about("1 sends colours uncorrected.", 1, 3)] = 2.2
    border: Border = Border()
    ring: Ring = Ring()
    grid: Grid = Grid()

    @property
    def parts(self) -> dict[str, range]:
        """The LEDs of each part that there is."""
        parts: dict[str, Border | Ring | Grid] = {"border": self.border, "ring": self.ring, "grid": self.grid}
        return {
            name: range(part.first, part.first + part.count) for name, part in parts.items() if part.count
        }


class Buttons(Struct, frozen=True):
    """Pins are BCM (GPIO) numbers, and 0 is "not fitted". Buttons close to ground."""

    confirm: Annotated[tuple[Pin, ...], FOUR, about("The seats' buttons: [bottom, left, top, right].")] = (
        0,
    ) * 4
    lamps: Annotated[tuple[Pin, ...], FOUR, about("The lamps in those buttons.")] = (0,) * 4
    undo: Annotated[Pin, about("Takes the last answer back.")] = 0
    repeat: Annotated[Pin, about("Has the voice say its last line again.")] = 0
    shutdown: Annotated[Pin, about("Hold it to switch off.")] = 0
    status_led: Annotated[Pin, about("Steady when all is well, blinking when a device is away.")] = 0
    debounce_ms: Annotated[int, about("Raise it if one press counts twice.", 0, 500)] = 50
    hold_seconds: Annotated[float, about("How long to hold the shutdown button.", 0.5, 10)] = 2.0


class Sound(Struct, frozen=True):
    buzzer: Annotated[Pin, about("The buzzer's pin; 0 for none.")] = 0
    passive: Annotated[bool, about("A passive buzzer plays notes; an active one only beeps.")] = True
    muted: Annotated[bool, about("Keep the buzzer quiet.")] = False


class Voice(Struct, frozen=True):
    level: Annotated[
        Literal["off", "owed", "all"], about("Nothing, only what somebody must act on, or results too.")
    ] = "all"
    speaker: Annotated[str, about('A sound card\'s name (see `arcadia-table voice`); "" guesses.')] = ""
    volume: Annotated[int, about("In percent of the speaker's own.", 10, 100)] = 100
    speed: Annotated[int, about("In percent of the usual pace.", 70, 150)] = 100
    sounds: Annotated[bool, about("Short sounds for hits, crits, deaths, coins, quests and victory.")] = True
    natural: Annotated[bool, about("Use a Piper voice if there is one; false is always espeak-ng.")] = True
    folder: Annotated[str, about('The folder of Piper voices; "" is "voices" in the data folder.')] = ""


class Settings(Struct, frozen=True):
    version: Annotated[int, about("The format of this file.", 1)] = VERSION
    screen: Screen = Screen()
    phones: Phones = Phones()
    play: Play = Play()
    dice: Dice = Dice()
    cameras: Cameras = Cameras()
    recording: Recording = Recording()
    lights: Lights = Lights()
    buttons: Buttons = Buttons()
    sound: Sound = Sound()
    voice: Voice = Voice()
