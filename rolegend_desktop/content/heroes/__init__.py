"""Heroes: `sheet.worked_out` gives all that follows from a sheet, and `choices` the lists."""
