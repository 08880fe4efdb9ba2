"""The import page's form. It carries the file itself from one preview to the next."""

import base64
import json
import zlib
from typing import Any, get_args

from django import forms

from basics.decoding import ENCODINGS
from basics.refusal import Unreadable
from imports import limits
from imports.importing import Options
from imports.parser import Choices
from imports.reading.dates import Order

# What is carried has to fit in a request again, beside the rest of the form.
_MOST_CARRIED = 4 * 1024 * 1024
_PASTED = "text:"
_AFRESH = ("sheet", "encoding")


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Choose a spreadsheet",
        help_text="Excel, OpenDocument, CSV or text, laid out as your club keeps it.",
        required=False,
    )
    text = forms.CharField(
        label="Or paste results",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "placeholder": "Ada 2-1 Bram\nCleo 0-0 Dov"}),
    )
    encoding = forms.ChoiceField(
        label="Encoding", choices=[("", "Work it out"), *ENCODINGS.items()], required=False
    )
    carried = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("file"):
            return {"data": given["file"].read()}
        if given.get("text", "").strip():
            return {"data": given["text"]}
        carried = given.get("carried", "")
        try:
            packed = base64.b64decode(carried.removeprefix(_PASTED))
            data = zlib.decompressobj().decompress(packed, limits.FILE_BYTES + 1)
        except (ValueError, zlib.error):
            data = b""
        if not data and not self.errors:
            raise forms.ValidationError("Choose a file, or paste some results.")
        return {"data": data.decode(errors="replace") if carried.startswith(_PASTED) else data}

    def options(self) -> Options:
        """What was settled on the preview. Other sheets or another encoding start afresh."""
        posted = {name: str(self.data[name]).replace("\0", "") for name in self.data}
        order: Any = posted.get("date_order")
        sheet, encoding = posted.get("sheet") or None, posted.get("encoding") or None
        if any(posted.get(name, "") != posted.get(f"{name}_shown", "") for name in _AFRESH):
            return Options(Choices(sheet=sheet, encoding=encoding))
        columns = _grouped(posted, "column")
        roles = [role for role in columns.values() if role]
        if len(set(roles)) < len(roles):
            raise Unreadable("Two columns were given the same meaning, so neither was used.")
        remapped = json.dumps(columns) != posted.get("columns_shown") or "mapped" in posted
        # A cell that was left as it was is not an answer.
        answers = {
            key: text
            for key, text in _grouped(posted, "answer").items()
            if text != posted.get(f"was:{key}")
        }
        choices = Choices(
            {role: f"#{number}" for number, role in columns.items() if role} if remapped else {},
            order if order in get_args(Order) else None,
            sheet,
            answers,
            encoding,
        )
        return Options(choices, _grouped(posted, "name"), "correct" in posted)


def carry(data: bytes | str) -> str:
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    packed = base64.b64encode(zlib.compress(raw)).decode()
    if len(packed) > _MOST_CARRIED:
        raise Unreadable("This file is too large to preview. Save just the results as CSV.")
    return _PASTED * isinstance(data, str) + packed


def _grouped(posted: dict[str, str], prefix: str) -> dict[str, str]:
    found = (name.partition(":") for name in posted)
    return {key: posted[f"{group}:{key}"] for group, _, key in found if group == prefix and key}
