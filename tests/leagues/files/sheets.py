"""Files for the tests to read."""

import io

from openpyxl import Workbook

PLAIN = "date,home,away,home_score,away_score"


def workbook(rows, **more_sheets):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for title, others in more_sheets.items():
        sheet = book.create_sheet(title)
        for row in others:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
