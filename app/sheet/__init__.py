"""A spreadsheet widget for any table: the samples, a preview or predictions."""
