"""The bases of what a game works out for itself. A game subclasses those that it has."""

from msgspec import Struct


class Analysis(Struct):
    """What is worked out about one match, and does not add up over many."""


class Insights(Struct):
    """Figures drawn from a tally. This base, with no fields, stands for none."""


class Guide(Struct):
    """Advice on best play under a season's rules."""
