"""The peer for an append: a DRF view that inserts one row, with no sign-in, rules or worker.

It has Flickroll's web server, middleware and database settings.
"""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "flickroll.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection, models  # noqa: E402
from django.http import HttpResponse  # noqa: E402
from django.urls import path  # noqa: E402
from rest_framework.request import Request  # noqa: E402
from rest_framework.response import Response  # noqa: E402
from rest_framework.views import APIView  # noqa: E402

from flickroll.web_server import listen, run  # noqa: E402


class Row(models.Model):
    body = models.JSONField()

    class Meta:
        app_label = "web"


class Insert(APIView):
    authentication_classes = ()
    permission_classes = ()

    def post(self, request: Request, pk: int) -> Response:
        return Response({"id": Row.objects.create(body=request.data).pk}, status=201)


urlpatterns = [
    path("api/v1/matches/<int:pk>/events/", Insert.as_view()),
    path("healthz", lambda request: HttpResponse()),
]

if __name__ == "__main__":
    settings.ROOT_URLCONF = __name__
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    run("127.0.0.1", listen("127.0.0.1", int(sys.argv[sys.argv.index("--port") + 1])))
