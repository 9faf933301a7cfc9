"""What the student has drawn and checked since the kernel started."""

from dataclasses import dataclass

from helpers.exercises.verdict import Verdict

SEEDS: dict[str, int | None] = {}  # of the numbers last given for each exercise
VERDICTS: dict[str, Verdict] = {}


def note(number: str, verdict: Verdict) -> None:
    """Keep the latest verdict, except that an exercise once solved stays solved."""
    if not VERDICTS.get(number):
        VERDICTS[number] = Verdict(verdict.status)


@dataclass(frozen=True, repr=False)
class Progress:
    """How each of some exercises stands."""

    verdicts: dict[str, Verdict]

    @property
    def tally(self) -> str:
        return (
            f"{sum(map(bool, self.verdicts.values()))} of {len(self.verdicts)} solved"
        )

    def __repr__(self) -> str:
        return "\n".join([self.tally, *(f"{n}  {v}" for n, v in self.verdicts.items())])

    def _repr_html_(self) -> str:
        rows = (f"<div>{n} {v.headline()}</div>" for n, v in self.verdicts.items())
        return f"<div><p>{self.tally}</p>{''.join(rows)}</div>"
