"""Play that went on while the board was hidden."""

from collections.abc import Container
from typing import NamedTuple

from table.evidence import costs
from table.evidence.explanation import About, Claim, Explanation
from table.evidence.meanings import NOTHING
from table.evidence.observations import Moved


class Stretch(NamedTuple):
    """A picture that came after a long wait, with the best explanation before it and after."""

    picture: Moved
    before: Explanation
    after: Explanation

    @property
    def about(self) -> About:
        return "hidden", self.picture.at

    @property
    def turns(self) -> int:
        return self.after.position.begun - self.before.position.begun

    @property
    def claims(self) -> list[Claim]:
        return [claim for claim in self.after.claims if claim.at > self.picture.since]

    def in_question(self, chosen: Container[About]) -> bool:
        """It does not add up easily, and the players have not said that it is right."""
        claims = self.claims
        if not claims or self.about in chosen:
            return False
        odd = any(claim.about[0] == "unseen" or claim.meaning == NOTHING for claim in claims)
        said = sum(claim.about in chosen for claim in claims)
        cost = self.after.rank - self.before.rank - costs.CHOSEN * said
        return odd or cost > costs.LOST * max(1, self.turns)
