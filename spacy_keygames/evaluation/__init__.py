"""The pke+ evaluation: the same documents, candidates and scoring for every method."""

from .evaluate import evaluate
from .report import Report

__all__ = ["Report", "evaluate"]
