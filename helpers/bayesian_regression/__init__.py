"""Bayesian linear regression: a Gaussian prior and Gaussian noise, solved exactly."""

from helpers.bayesian_regression.evidence import Hyperparameters, maximise_evidence
from helpers.bayesian_regression.regression import BayesianLinearRegression

__all__ = ["BayesianLinearRegression", "Hyperparameters", "maximise_evidence"]
