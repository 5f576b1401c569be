"""The report on a trained model. docs/reports.md describes it."""

from .training import loss_figure
from .writing import write_report

__all__ = ["loss_figure", "write_report"]
