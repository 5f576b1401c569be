"""Taking a trained network elsewhere. docs/exports.md describes each file."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from .csv_files import write_history, write_weights
    from .formats import MODEL_FORMATS, export_model
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = ["MODEL_FORMATS", "export_model", "write_history", "write_weights"]
