"""A form for a game's match rules, made from the game's own rules type."""

from typing import Any, NamedTuple

from django import forms
from msgspec import inspect

from games.game import AnyGame
from games.rule_words import RuleWords


class CountsOption(NamedTuple):
    """An option made of counts, such as dice, as the template lays it out."""

    words: RuleWords
    groups: list[tuple[str, list[forms.BoundField]]]
    in_use: bool


class RulesForm(forms.Form):
    """An option of a kind that no field suits keeps its value, and is left to the API."""

    prefix = "rules"

    def __init__(self, game: AnyGame, rules: dict[str, Any], data: Any = None) -> None:
        super().__init__(data, initial=rules)
        self.rules = rules
        self.plain: list[str] = []
        self.with_counts: dict[str, RuleWords] = {}
        info = inspect.type_info(game.rules_type)
        assert isinstance(info, inspect.StructType)
        for option in info.fields:
            name = option.name
            words = game.rule_words.get(name) or RuleWords(name.replace("_", " ").capitalize())
            if words.groups:
                self._add_counts(name, words)
            elif field := _field_for(option.type, words):
                self.fields[name] = field
                self.plain.append(name)

    def chosen(self) -> dict[str, Any]:
        """The rules as JSON. Counts that are all as usual are left out."""
        rules = self.rules | {name: self.cleaned_data[name] for name in self.plain}
        for name, words in self.with_counts.items():
            rules[name] = {}
            for group, counts in words.groups.items():
                given = {key: self.cleaned_data[f"{name}-{group}-{key}"] for key in counts.usual}
                if any((given[key] or 0) != usual for key, (_, usual) in counts.usual.items()):
                    rules[name][group] = {key: count or 0 for key, count in given.items()}
        return rules

    def number_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.plain if self[name].widget_type == "number"]

    def other_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.plain if self[name].widget_type != "number"]

    def counts_options(self) -> list[CountsOption]:
        touched = self.changed_data if self.is_bound else []
        return [
            CountsOption(
                words,
                [
                    (counts.label, [self[f"{name}-{group}-{key}"] for key in counts.usual])
                    for group, counts in words.groups.items()
                ],
                bool(self.rules.get(name)) or any(field.startswith(name) for field in touched),
            )
            for name, words in self.with_counts.items()
        ]

    def _add_counts(self, name: str, words: RuleWords) -> None:
        self.with_counts[name] = words
        for group, counts in words.groups.items():
            own = self.rules.get(name, {}).get(group)
            for key, (label, usual) in counts.usual.items():
                self.fields[f"{name}-{group}-{key}"] = forms.IntegerField(
                    label=label,
                    min_value=0,
                    required=False,
                    initial=own.get(key, 0) if own else usual,
                )


def _field_for(kind: inspect.Type, words: RuleWords) -> forms.Field | None:
    text: dict[str, Any] = {"label": words.label, "help_text": words.help}
    match kind:
        case inspect.BoolType():
            return forms.BooleanField(required=False, **text)
        case inspect.IntType():
            return forms.IntegerField(min_value=kind.ge, max_value=kind.le, **text)
        case inspect.FloatType():
            return forms.FloatField(min_value=kind.ge, max_value=kind.le, **text)
        case inspect.LiteralType():
            values = {str(value): value for value in kind.values}
            choices = [(value, words.choices.get(value, value)) for value in values]
            # Not `values[...]`: to see what has changed, Django coerces even an invalid choice.
            return forms.TypedChoiceField(
                choices=choices, coerce=values.get, widget=forms.RadioSelect, **text
            )
    return None
