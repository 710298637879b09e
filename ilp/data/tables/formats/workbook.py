"""Excel and OpenDocument workbooks."""

from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from ilp.data.tables.formats.grid import read_grid
from ilp.data.tables.options import Reading
from ilp.data.tables.sheet import Sheet
from ilp.data.tables.values import cell_text
from ilp.errors import InputError


def read_workbook(path: Path, reading: Reading) -> Sheet:
    """Read the sheet that is asked for, or else the one with the most cells."""
    try:
        with CalamineWorkbook.from_path(path) as book:
            names = book.sheet_names
            if reading.sheet not in (None, *names):
                raise InputError(f"there is no sheet {reading.sheet}; it has {', '.join(names)}", str(path))
            wanted = [reading.sheet] if reading.sheet else names
            pages = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
            page = max(pages, key=lambda each: each.height * each.width)
            grid = page.to_python(skip_empty_area=False)
    except (CalamineError, OSError) as error:
        raise InputError(f"cannot read it as a workbook: {error}", str(path)) from None
    rows = (
        (line, list(map(cell_text, row))) for line, row in enumerate(grid, 1) if line > (reading.skip or 0)
    )
    sheet = read_grid(str(path), rows, reading)
    if len(names) > 1 and not reading.sheet:
        sheet.notes.append(f"{path}: the sheet {page.name} was read; --sheet names another")
    return sheet
