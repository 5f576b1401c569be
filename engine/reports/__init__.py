"""The report on a trained model. docs/reports.md describes it."""

from .writing import write_report

__all__ = ["write_report"]
