import pytest

from helpers.exercises import record


@pytest.fixture(autouse=True)
def a_new_student():
    """`check` remembers seeds and verdicts, which no test should pass to another."""
    record.SEEDS.clear()
    record.VERDICTS.clear()
