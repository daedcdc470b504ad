"""What the screen should tell the players, besides the game."""

from itertools import count

from hardware.device import Status
from table.controller.view import Notice, NoticeKind
from table.rules.rulebook import Refused


class Notices:
    """One for each kind and subject. One that was dismissed stays away for as long as its cause lasts."""

    def __init__(self) -> None:
        self._standing: dict[tuple[NoticeKind, str], Notice] = {}
        self._dismissed: set[int] = set()
        self._ids = count(1)

    @property
    def shown(self) -> tuple[Notice, ...]:
        return tuple(notice for notice in self._standing.values() if notice.id not in self._dismissed)

    def tell(
        self, kind: NoticeKind, subject: str = "", detail: str = "", refused: Refused | None = None
    ) -> None:
        """Of something that has just happened, so it is shown even if its like was dismissed."""
        self._standing[kind, subject] = Notice(next(self._ids), kind, subject, detail, refused)

    def hold(
        self, kind: NoticeKind, subject: str = "", detail: str = "", status: Status | None = None
    ) -> None:
        """Of something that is still the case."""
        old = self._standing.get((kind, subject))
        if old is None or (old.detail, old.status) != (detail, status):
            self._standing[kind, subject] = Notice(next(self._ids), kind, subject, detail, status=status)

    def hold_while(self, cause: bool, kind: NoticeKind, detail: str = "") -> None:
        if cause:
            self.hold(kind, detail=detail)
        else:
            self.clear(kind)

    def clear(self, *kinds: NoticeKind, subject: str | None = None) -> None:
        for key in [key for key in self._standing if key[0] in kinds and subject in (None, key[1])]:
            self._dismissed.discard(self._standing.pop(key).id)

    def dismiss(self, id: int) -> None:
        self._dismissed |= {n.id for n in self._standing.values() if n.id == id and not n.stops_play}
