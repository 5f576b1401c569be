"""The sample table: immutable columns with stable ids."""

from .column import KINDS, ROLES, Column, Kind, Role
from .notation import Notation
from .table import Table

__all__ = ["KINDS", "ROLES", "Column", "Kind", "Notation", "Role", "Table"]
