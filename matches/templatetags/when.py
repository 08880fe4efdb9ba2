"""`{{ match.played|written:club }}` in a template."""

from django import template

from clubs.models import Club
from matches.when import When

register = template.Library()


@register.filter
def written(when: When | None, club: Club) -> str:
    return when.written(club.zone) if when else ""
