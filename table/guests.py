"""Who may come in by phone, and which seats they hold. It outlasts a power cut, so nobody scans twice."""

import base64
import hashlib
import logging
import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, structs

from table.files import read_text, write_atomically

VERSION = 1
FILE = "phones.json"
MOST_GUESTS = 32
JOIN_BYTES, WATCH_BYTES = 20, 10  # the onlookers' link may have to be typed with a TV's remote
log = logging.getLogger(__name__)


class Guest(Struct, frozen=True):
    guilds: tuple[str, ...] = ()
    language: str = ""


class Guests(Struct, frozen=True):
    join: str = ""
    watch: str = ""
    phones: dict[str, Guest] = {}  # by `guest_id`, the oldest first
    version: int = VERSION


@dataclass(frozen=True)
class Phones:
    guests: Guests = Guests()  # noqa: RUF009 - it is frozen
    site: str = ""  # "http://192.168.1.20:8780", while phones can reach the table
    problem: str = ""  # "port", "network" or "hotspot"
    detail: str = ""  # technical and untranslated
    wifi: tuple[str, str] | None = None  # the hotspot's name and password, while it is up
    away: frozenset[str] = frozenset()  # the guilds whose phone has been gone a while
    carrying: bool = False  # phones may download and upload files
    screenless: bool = False

    @property
    def join_link(self) -> str:
        return f"{self.site}/join/{self.guests.join}"

    @property
    def watch_link(self) -> str:
        return f"{self.site}/watch/{self.guests.watch}/"

    @property
    def seated(self) -> dict[str, str]:
        """The guest that holds each guild."""
        phones = self.guests.phones if self.site else {}
        return {guild: id for id, guest in phones.items() for guild in guest.guilds}

    def may_take(self, id: str, guild: str) -> bool:
        """Only the screen frees a seat. With no screen, a lost phone would hold its seat for ever."""
        return self.seated.get(guild, id) == id or (self.screenless and guild in self.away)


def token(size: int = JOIN_BYTES) -> str:
    return base64.b32encode(secrets.token_bytes(size)).decode().lower()


def guest_id(credential: str) -> str:
    """Only the phone keeps the credential itself."""
    return hashlib.sha256(credential.encode(errors="replace")).hexdigest()


class Reception:
    """On the table's thread. Everyone else reads `View.phones`."""

    def __init__(self, data: Path) -> None:
        self._path = data / FILE
        self.phones = Phones(self._read())

    def report(self, **state: Any) -> None:
        self.phones = replace(self.phones, **state)
        if not self.phones.guests.join:
            self.renew()

    def renew(self) -> None:
        """New links, and every phone is out."""
        self.phones = replace(self.phones, carrying=False)
        self._keep(Guests(token(), token(WATCH_BYTES)))

    def admit(self, join: str, id: str, language: str) -> bool:
        """The oldest guest with no seat makes room."""
        if join != self.phones.guests.join:  # renewed while this one was at the door
            return False
        phones = dict(self.phones.guests.phones)
        if len(phones) >= MOST_GUESTS:
            del phones[min(phones, key=lambda each: bool(phones[each].guilds))]
        self._change(phones | {id: Guest(language=language)})
        return True

    def sit(self, id: str, guild: str) -> bool:
        if id not in self.phones.guests.phones or not self.phones.may_take(id, guild):
            return False
        phones = self._without([guild])
        self._change(phones | {id: structs.replace(phones[id], guilds=(*phones[id].guilds, guild))})
        self.phones = replace(self.phones, away=self.phones.away - {guild})
        return True

    def stand_up(self, id: str, guild: str) -> None:
        if self.phones.seated.get(guild) == id:
            self.free(guild)

    def free(self, guild: str) -> None:
        self._change(self._without([guild]))

    def speak(self, id: str, language: str) -> None:
        phones = self.phones.guests.phones
        if id in phones:
            self._change(phones | {id: structs.replace(phones[id], language=language)})

    def _without(self, guilds: Collection[str]) -> dict[str, Guest]:
        return {
            id: structs.replace(guest, guilds=tuple(each for each in guest.guilds if each not in guilds))
            for id, guest in self.phones.guests.phones.items()
        }

    def _change(self, phones: dict[str, Guest]) -> None:
        self._keep(structs.replace(self.phones.guests, phones=phones))

    def _keep(self, guests: Guests) -> None:
        self.phones = replace(self.phones, guests=guests)
        try:
            self._path.touch(0o600)  # the new file inherits this
            write_atomically(self._path, msgspec.json.encode(guests))
        except OSError as error:
            log.warning("phones will have to join again after a restart: %s", error)
            try:  # or a link that has been renewed would come back
                self._path.unlink(missing_ok=True)
            except OSError:
                log.warning("%s is out of date, and cannot be removed", self._path)

    def _read(self) -> Guests:
        """Nothing in it is precious: a file that cannot be trusted only means new links."""
        try:
            guests = msgspec.json.decode(read_text(self._path), type=Guests)
        except FileNotFoundError:
            return Guests()
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            log.warning("phones must join again: %s: %s", self._path, error)
            return Guests()
        sound = all(
            each.isascii() and each.isalnum() and 5 * len(each) >= 8 * WATCH_BYTES
            for each in (guests.join, guests.watch)
        )
        return guests if sound and guests.version <= VERSION else Guests()
