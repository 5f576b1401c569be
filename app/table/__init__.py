"""The document's samples in a sheet, with the clipboard and the row commands."""
