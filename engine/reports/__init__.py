"""The report on a trained model. docs/reports.md describes it."""

from .writing import REPORT_KINDS, write_report

__all__ = ["REPORT_KINDS", "write_report"]
