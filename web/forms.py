"""How forms are drawn: `{{ form }}` and `{{ form.name.as_field_group }}` in the site's design."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest, QueryDict

from basics.refusal import Refusal


class FormRenderer(DjangoTemplates):
    form_template_name = "web/forms/form.html"
    field_template_name = "web/forms/field.html"


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a refusal in a validated form: beside the field that it names, else at the top."""
    try:
        yield
    except Refusal as refusal:
        field = refusal.place.get("field")
        form.add_error(field if field in form.fields else None, refusal.message)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """Show a refusal on the next page, for a button that has no form to show it in."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)


def posted(request: HttpRequest) -> QueryDict | None:
    """Return the data to bind a form to. Unlike `request.POST or None`, an empty POST binds too."""
    return request.POST if request.method == "POST" else None
