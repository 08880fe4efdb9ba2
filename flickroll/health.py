"""The route that a monitor or a load balancer asks."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from stats.jobs import backlog


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """200 while matches can be recorded, however far behind the workers are."""
    return JsonResponse({"status": "ok", "workers": backlog()})
