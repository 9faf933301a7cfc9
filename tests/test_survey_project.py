"""What project 2 tells its reader to expect of the survey."""

import numpy as np

from helpers.exercises import given
from tests.exercises.stand_ins import shares_worked, worked


@shares_worked
def test_the_sums_of_the_delta_adjustment_are_those_of_the_first_table():
    _, space = worked("P2")
    bmi, income, age = space["tables"][0][space["women"], :3].T
    y, x, d = (
        column - np.polyval(np.polyfit(age, column, 1), age)
        for column in (bmi, income, space["no_income"][space["women"]].astype(float))
    )
    sums = given("P2.7")
    found = np.round([x @ y, x @ x, d @ y, d @ x, d @ d])
    found[3] *= 10  # as the solution says
    assert found.tolist() == [sums.xy, sums.xx, sums.dy, sums.dx, sums.dd]
