"""Files for the tests to read."""

import io
import json

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from imports.exporting import table_sheet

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


def send(api, season, content, **options):
    data = content.encode() if isinstance(content, str) else content
    fields = {
        name: json.dumps(value) if isinstance(value, dict) else value
        for name, value in options.items()
    }
    fields["file"] = SimpleUploadedFile("results", data)
    return api.post(f"/api/v1/seasons/{season.id}/import/", fields, format="multipart")


def done(response):
    """How many rows each action had."""
    assert response.status_code in (200, 201), response.json()
    return {action: count for action, count in response.json()["counts"].items() if count}


def bad_lines(response):
    assert response.status_code == 400
    return {each["line"]: each["message"] for each in response.json()["error"]["problems"]}


def table(season):
    return table_sheet(season)[1:]
