"""Import and export in the API."""

from dataclasses import asdict

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.registry import get_game
from imports.exporting import adjustments_sheet, results_sheet, table_sheet
from imports.importing import BadLines, Options, import_results, preview_import
from imports.parser import Choices
from imports.report import report_of
from imports.serializers import ImportInput, ImportQuery, ImportReport
from leagues.access import organised_season, visible_season
from web.serializers import read
from web.spreadsheets import XLSX, csv_download, xlsx_download


class Import(APIView):
    parser_classes = (MultiPartParser,)
    dry_run_in = ("query", "body")

    @extend_schema(
        parameters=[ImportQuery],
        request=ImportInput,
        responses={
            201: OpenApiResponse(ImportReport, "Imported."),
            200: OpenApiResponse(ImportReport, "A dry run, or a file with nothing new in it."),
        },
    )
    def post(self, request: Request, pk: int) -> Response:
        """Import results, all or nothing. A 400 lists every bad line and question in `problems`."""
        season = organised_season(request.user, pk)
        given = read(ImportInput, request)
        dry_run = given["dry_run"] or read(ImportQuery, request.query_params)["dry_run"]
        chosen = ("columns", "date_order", "sheet", "answers", "encoding")
        choices = Choices(**{name: given[name] for name in chosen if given.get(name)})
        options = Options(choices, given.get("names") or {}, given["correct"])
        run = preview_import if dry_run else import_results
        try:
            plan = run(request.user, season, given["file"].read(), options)
            if plan.problems:
                raise BadLines(plan)
        except BadLines as refusal:
            refusal.place["problems"] = [asdict(problem) for problem in refusal.plan.problems]
            refusal.place["columns"] = [asdict(column) for column in refusal.plan.reading.columns]
            raise
        report = report_of(plan, get_game(season.league.game), dry_run=dry_run)
        return Response(report, status=201 if report["changed"] else 200)


class ExportCsv(APIView):
    @extend_schema(operation_id="seasons_export_csv", responses={(200, "text/csv"): str})
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Every match of the season, in a form that imports again."""
        season = visible_season(request.user, pk)
        return csv_download(f"{season.league} {season}", results_sheet(season))


class ExportXlsx(APIView):
    @extend_schema(operation_id="seasons_export_xlsx", responses={(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The same as a workbook, with the table and any adjustments on further sheets."""
        season = visible_season(request.user, pk)
        sheets = {"Results": results_sheet(season), "Table": table_sheet(season)}
        if season.adjustments.exists():
            sheets["Adjustments"] = adjustments_sheet(season)
        return xlsx_download(f"{season.league} {season}", sheets)
