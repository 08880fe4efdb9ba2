"""What the import route takes and gives."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from basics.refusal import Unreadable
from basics.strict_json import read_json
from imports.reading.dates import Order
from imports.reading.drafts import Status
from imports.steps import ACTIONS
from web.serializers import DryRun, Input


@extend_schema_field({"type": "string", "contentMediaType": "application/json"})
class TextMap(serializers.CharField):
    """A form field that holds a JSON object of texts."""

    def to_internal_value(self, data: Any) -> Any:
        try:
            given = read_json(super().to_internal_value(data))
        except Unreadable as refusal:
            raise serializers.ValidationError(refusal.message) from None
        if not isinstance(given, dict) or not all(type(v) in (str, int) for v in given.values()):
            raise serializers.ValidationError("Give a JSON object whose values are text.")
        return {name: str(value) for name, value in given.items()}


class ImportInput(Input):
    file = serializers.FileField(
        allow_empty_file=True,
        help_text="CSV, TSV, XLSX, XLS, ODS, or lines such as `Ada 2-1 Bram`.",
    )
    # Not a `DryRun`: a program that leaves this field empty has always had its file saved.
    dry_run = serializers.BooleanField(default=False, help_text="Only say what would happen.")
    columns = TextMap(
        required=False,
        help_text='Each column by its heading, letter or number: `{"home": "B", "away": "Guest"}`.',
    )
    date_order = serializers.ChoiceField(get_args(Order), required=False)
    sheet = serializers.CharField(required=False, help_text="The workbook's sheet to read.")
    names = TextMap(required=False, help_text='Who a name means: `{"A. Voss": "Ada Voss"}`.')
    answers = TextMap(
        required=False,
        help_text="The choice for each `question`, or what a cell or a whole line should hold: "
        '`{"remark:5f0c1d2e3a4b": "postponed", "D5": "12.10", "7": "Ada 2-1 Bram"}`.',
    )
    encoding = serializers.CharField(
        required=False, help_text="Such as `cp1253`, for a file that is not Unicode."
    )
    correct = serializers.BooleanField(
        default=False, help_text="Let the file correct results that the season already has."
    )


class ImportQuery(serializers.Serializer[Any]):
    dry_run = DryRun(default=False, help_text="As the field of that name.")


def _texts() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class ImportRow(serializers.Serializer[Any]):
    line = serializers.IntegerField()
    action = serializers.ChoiceField(ACTIONS)
    date = serializers.DateField(allow_null=True)
    round = serializers.IntegerField(allow_null=True)
    finals = serializers.CharField(allow_null=True)
    home = serializers.CharField()
    away = serializers.CharField()
    status = serializers.ChoiceField(get_args(Status))
    home_score = serializers.CharField(allow_null=True)
    away_score = serializers.CharField(allow_null=True)
    sheet = serializers.CharField(allow_null=True)
    group = serializers.CharField(allow_null=True)
    shootout = serializers.DictField(child=serializers.IntegerField(), allow_null=True)


class ImportColumn(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    letter = serializers.CharField()
    heading = serializers.CharField()
    samples = _texts()
    role = serializers.CharField(allow_null=True)


class SkippedLine(serializers.Serializer[Any]):
    line = serializers.IntegerField()
    reason = serializers.CharField()
    text = serializers.CharField()
    sheet = serializers.CharField(allow_null=True)


class PassedOver(serializers.Serializer[Any]):
    text = serializers.CharField()
    reason = serializers.CharField()
    column = serializers.CharField(allow_null=True)
    lines = serializers.ListField(child=serializers.IntegerField())
    sheet = serializers.CharField(allow_null=True)


class AnsweredQuestion(serializers.Serializer[Any]):
    question = serializers.CharField()
    message = serializers.CharField()
    choices = _texts()
    labels = _texts()
    line = serializers.IntegerField()
    lines = serializers.ListField(child=serializers.IntegerField())
    column = serializers.CharField(allow_null=True)
    sheet = serializers.CharField(allow_null=True)
    cell = serializers.CharField(allow_null=True)
    text = serializers.CharField()
    answer = serializers.CharField()
    remembered = serializers.BooleanField(help_text="It was given for an earlier file.")


class NearMiss(serializers.Serializer[Any]):
    name = serializers.CharField()
    suggestions = _texts()
    taken_as = serializers.CharField()


class ImportReport(serializers.Serializer[Any]):
    dry_run = serializers.BooleanField()
    changed = serializers.BooleanField()
    message = serializers.CharField()
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="Rows by `action`.")
    new_players = _texts()
    new_entries = _texts()
    near_misses = NearMiss(many=True)
    date_order = serializers.ChoiceField(get_args(Order), allow_null=True)
    sheet = serializers.CharField(allow_null=True)
    sheets = _texts()
    columns = ImportColumn(many=True)
    notes = _texts()
    skipped = SkippedLine(many=True)
    encoding = serializers.CharField(allow_null=True, help_text="If it was guessed or named.")
    passed_over = PassedOver(many=True)
    answered = AnsweredQuestion(many=True)
    rows = ImportRow(many=True)
