"""Missing values: ways to fill the gaps, and Rubin's rules to allow for the filling.

The imputers are scikit-learn transformers that learn from the training rows alone. Each
gives back the kind of table that it was given, and a complete column keeps its dtype.
A row with a `sample_weight` of 3 counts as three rows.
"""

from helpers.missing_values.chained import MICE
from helpers.missing_values.joint import RegressionImputer
from helpers.missing_values.neighbours import KNNImputer
from helpers.missing_values.pooling import Pooled, pool
from helpers.missing_values.regression import Fit, draw_regression, least_squares
from helpers.missing_values.series import backward_fill, forward_fill, interpolate
from helpers.missing_values.simple import (
    ConstantImputer,
    IndicatorImputer,
    SimpleImputer,
)

__all__ = [
    "MICE",
    "ConstantImputer",
    "Fit",
    "IndicatorImputer",
    "KNNImputer",
    "Pooled",
    "RegressionImputer",
    "SimpleImputer",
    "backward_fill",
    "draw_regression",
    "forward_fill",
    "interpolate",
    "least_squares",
    "pool",
]
