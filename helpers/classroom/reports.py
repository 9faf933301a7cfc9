"""The gradebook's rows, each student's feedback, and saving them without loss."""

import filecmp
import hashlib
import re
from itertools import count
from pathlib import Path
from textwrap import indent

from helpers.classroom.folder import Assignment
from helpers.classroom.grading import Result


def gradebook_header(assignment: Assignment) -> list[str]:
    numbers = [item.number for item in assignment.items]
    return ["id", "status", *numbers, "total", "possible"]


def points(assignment: Assignment, result: Result) -> dict[str, int]:
    """The automatic marks by exercise; none at all if nothing could be marked."""
    if result.verdicts is None:
        return {}
    return {
        i.number: i.points * bool(result.verdicts[i.number])
        for i in assignment.automatic
    }


def gradebook_row(assignment: Assignment, result: Result) -> list[str | int]:
    earned = points(assignment, result)
    return [
        result.student_id,
        result.status,
        *(earned.get(item.number, "") for item in assignment.items),
        "" if result.verdicts is None else sum(earned.values()),
        sum(item.points for item in assignment.automatic),
    ]


def feedback(assignment: Assignment, result: Result) -> str:
    """What a student is told: each verdict and recognised mistake, and no solution."""
    lines = [f"{assignment.title} for {result.student_id}: {result.status}", ""]
    if result.verdicts is not None:
        earned = points(assignment, result)
        for item in assignment.items:
            lines.append(f"Exercise {item.number}, {item.title}")
            if item.number in earned:
                mark = f"{earned[item.number]} of {item.points}"
                lines.append(indent(f"{mark}. {result.verdicts[item.number]}", "    "))
            else:
                lines.append(f"    Marked by hand, out of {item.points}.")
        possible = sum(item.points for item in assignment.automatic)
        lines += ["", f"Automatic marks: {sum(earned.values())} of {possible}", ""]
    return "\n".join(lines + result.notes) + "\n"


def feedback_name(student_id: str, on_roster: bool) -> str:
    """A roster's ids are file names already. A path in a zip may be anything."""
    if on_roster:
        return f"{student_id}.txt"
    digest = hashlib.sha256(student_id.encode(errors="replace")).hexdigest()[:8]
    return f"{re.sub(r'[^A-Za-z0-9_-]', '_', student_id)[:100]}-{digest}.txt"


def put_in_place(draft: Path, path: Path) -> str:
    """Move a finished file or folder to `path`, keeping an older one, and say so."""
    note = f"wrote {path}"
    if path.exists():
        if same_content(draft, path):
            return note
        names = (path.with_name(f"{path.stem}.old{k}{path.suffix}") for k in count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
        note += f" (the old one is {kept})"
    draft.rename(path)
    return note


def same_content(one: Path, other: Path) -> bool:
    if one.is_dir() and other.is_dir():
        names = {path.name for folder in (one, other) for path in folder.iterdir()}
        return all(same_content(one / name, other / name) for name in names)
    return one.is_file() and other.is_file() and filecmp.cmp(one, other, shallow=False)
