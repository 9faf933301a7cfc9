"""The assignment folder's format. Folders of every released format must stay readable.

``assignment.json``
    the format version, the title, the exercises and the roster
``answers/<id>.json``
    for each automatic exercise, a `Key`: the inputs, the answer and the known mistakes
``students/<id>.ipynb``, ``key/<id>.ipynb``
    the notebooks, which grading does not need

Grading uses only the JSON files, so later changes to the book cannot alter a key.
Format 2 adds every field of `Key` after `inputs`, and keys whose answer is a letter.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from helpers.classroom.roster import Student
from helpers.exercises.marking import Key

FORMAT = 2
WHOLE_CLASS = "class"  # the id of the only version, when there is no roster


@dataclass(frozen=True)
class Item:
    """What grading must know of an exercise. One marked by hand has no answer name.

    `supplied` holds the text of the cells that the student did not write.
    """

    number: str
    title: str
    points: int
    answer_name: str | None
    supplied: list[str]


@dataclass(frozen=True)
class Assignment:
    """An assignment folder. With no roster, the whole class has one version."""

    folder: Path
    title: str
    items: list[Item]
    roster: list[Student] | None

    @property
    def automatic(self) -> list[Item]:
        return [item for item in self.items if item.answer_name]

    @property
    def by_hand(self) -> list[Item]:
        return [item for item in self.items if not item.answer_name]

    def save(self) -> None:
        record = {"format": FORMAT} | asdict(self)
        del record["folder"]
        write_json(self.folder / "assignment.json", record)

    def save_keys(self, student_id: str, keys: dict[str, Key]) -> None:
        record = {number: asdict(key) for number, key in keys.items()}
        write_json(self.folder / "answers" / f"{student_id}.json", record)

    def keys(self, student_id: str) -> dict[str, Key]:
        version = WHOLE_CLASS if self.roster is None else student_id
        record = read_json(self.folder / "answers" / f"{version}.json")
        return {number: Key(**fields) for number, fields in record.items()}


def load(folder: Path) -> Assignment:
    """Open a folder that `assign` wrote."""
    record = read_json(folder / "assignment.json")
    if record.get("format") not in range(1, FORMAT + 1):
        raise ValueError(
            f"{folder} has format {record.get('format')}, and this release reads "
            f"formats up to {FORMAT}. Install a newer bayes-to-bits."
        )
    roster = record["roster"] and [
        Student(**fields | {"aliases": tuple(fields["aliases"])})
        for fields in record["roster"]
    ]
    items = [Item(**fields) for fields in record["items"]]
    return Assignment(folder, record["title"], items, roster)


def write_json(path: Path, record: Any) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise ValueError(
            f"Cannot read {path}. Give the whole folder that `assign` wrote. ({error})"
        ) from None
