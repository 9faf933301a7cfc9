"""Reading and checking what callers pass, so that the chapters' modules need not."""

from helpers._input.columns import joint_counts, read_columns
from helpers._input.counts import as_counts, as_prior, checked_total
from helpers._input.distributions import (
    as_finite,
    as_floats,
    as_non_negative,
    labelled_like,
    prior_and_likelihood,
    two_distributions,
)
from helpers._input.estimator import Estimator, Supervised, learns, read_training
from helpers._input.groups import read_estimates
from helpers._input.levels import Levels, positions, read_levels
from helpers._input.numbers import kind_of, read_numbers, read_quantity
from helpers._input.outcomes import (
    as_losses,
    clue_table,
    flags_and_truth,
    scores_by_class,
    two_counts,
)
from helpers._input.rows import beside, read_classes, read_targets
from helpers._input.settings import (
    FINITE,
    FLAG,
    NON_NEGATIVE,
    POSITIVE,
    SEED,
    SHARE,
    Rule,
    checked,
    number,
    one_of,
    optional,
    whole,
)
from helpers._input.table import Table, as_one_row, feature_names, read_table
from helpers._input.types import Array, Column, Function, Matrix, Numbers, Rows, Seed
