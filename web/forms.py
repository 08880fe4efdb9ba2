"""How forms are drawn: `{{ form }}` and `{{ form.name.as_field_group }}` in the site's design."""

from django.forms.renderers import DjangoTemplates


class FormRenderer(DjangoTemplates):
    form_template_name = "web/forms/form.html"
    field_template_name = "web/forms/field.html"
