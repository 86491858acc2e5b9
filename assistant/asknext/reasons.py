"""Why a question is suggested, in plain words."""

from asknext.arrays import Ints
from asknext.moment import Moment
from asknext.ranking import Ranking


def reasons(moment: Moment, ranking: Ranking, positions: Ints) -> list[str]:
    """A sentence for each of these questions, in a wave of one."""
    rows = zip(
        moment.information.take(positions).tolist(),
        moment.utility.value.take(positions).tolist(),
        strict=True,
    )
    return [
        f"Its answer should tell {bits:.2f} bits, and it is {chance:.0%} likely to help."
        for bits, chance in rows
    ]
