"""The events of a log in notation, as the JSON objects that the codec then checks."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from basics import limits
from basics.refusal import Unreadable
from games.notation.scanner import NotationError, Token, json_at, quoted, token_at, value_of
from games.notation.vocabulary import TRUTHS, Field, Kind, Vocabulary, fold

_LONGEST_PHRASE = 4
_MOST_LEADING = 3
_LONE: dict[str, Kind] = {"point": "point", "number": "count", "text": "text"}
_SIDE_SCORE = r"[0-9][0-9.]{0,20}(?:[^\S\n]*\([^\S\n]*[0-9]{1,9}[^\S\n]*\))?"
_SCORES = re.compile(rf"({_SIDE_SCORE})[^\S\n]*(?:[-–—−:]|to|v)[^\S\n]*({_SIDE_SCORE})", re.I)
_EXAMPLES = {"point": "a point, such as 60,30", "count": "a number", "text": "a text in quotes"}

Fields = dict[str, Any]


class Parser:
    """`names` gives the side for a player's name, folded, so that `Ada keep` can be written."""

    def __init__(self, text: str, at: int, words: Vocabulary, names: Mapping[str, str]) -> None:
        self.text, self.at, self.words = text, at, words
        self.meanings = {**names, **words.meanings}
        self.count = self.put_in = 0
        self.misnumbered: NotationError | None = None
        self._seen: dict[int, Token] = {}

    def events(self, *, inside: Token | None = None) -> Iterator[tuple[int, Fields]]:
        """Each event with its offset, up to the end or the bracket that closes `inside`."""
        while True:
            token = self._peek(self.at)
            if token.kind == "end" and inside:
                raise NotationError(inside.start, "This bracket is never closed.")
            if token.kind == "end" or (token.kind == "close" and inside):
                self.at = token.end
                return
            if token.kind in ("stop", "label"):
                self._pass(token)
                continue
            yield token.start, self._event(amending=inside is not None)
            self.count += inside is None
            self._seen.clear()

    def _pass(self, token: Token) -> None:
        self.at = token.end
        self._seen.clear()
        if token.kind == "label" and value_of(token) != self.count + 1 and not self.misnumbered:
            self.misnumbered = NotationError(
                token.start,
                f"This is event {self.count + 1}, not {value_of(token)}. The numbers must be "
                "right in a log that has an amend, or an undo to a number.",
            )

    def _peek(self, at: int) -> Token:
        """The next token. A known word is of kind `known`, with its usual spelling as `text`."""
        if at not in self._seen:
            self._seen[at] = self._recognise(token_at(self.text, at))
        return self._seen[at]

    def _recognise(self, token: Token) -> Token:
        if token.kind != "word":
            return token
        best = Token("known", self.meanings.get(fold(token.text), ""), token.start, token.end)
        parts, following = token.text.lower().split("_"), token
        for _ in range(_LONGEST_PHRASE - 1):
            if not any(phrase[: len(parts)] == tuple(parts) for phrase in self.words.phrases):
                break
            following = token_at(self.text, following.end)
            parts.append(following.text.lower())
            if tuple(parts) in self.words.phrases:
                best = best._replace(text=self.meanings["".join(parts)], end=following.end)
        return best if best.text else token

    def _begins_event(self, token: Token) -> bool:
        if token.kind != "known" or token.text not in self.words.heads:
            return False
        return token.text == "note" or self._peek(token.end).kind != "equals"

    def _leading(self, at: int) -> tuple[list[Token], Token]:
        """A time, a side and the like that come before an event, and the token after them."""
        leading: list[Token] = []
        token = self._peek(at)
        while (
            token.kind in ("clock", "known")
            and not self._begins_event(token)
            and len(leading) < _MOST_LEADING
        ):
            leading.append(token)
            token = self._peek(token.end)
            if token.text == ":":
                token = self._peek(token.end)
        return leading, token

    def _leads_next_event(self) -> bool:
        leading, head = self._leading(self.at)
        if not self._begins_event(head):
            return False
        fields = self.words.heads[head.text]
        takers = (
            self.words.field_for_word(fields, each.text) for each in leading if each.kind != "clock"
        )
        return all(field and field.kind == "word" for field in takers)

    def _event(self, *, amending: bool) -> Fields:
        leading, head = self._leading(self.at)
        if head.kind == "text":
            head = Token("known", "note", head.start, head.start)
        elif not self._begins_event(head):
            alone = leading and head.kind != "word"
            raise self._unexpected(leading[0] if alone else head, None)
        if amending and head.text in ("undo", "amend"):
            raise NotationError(head.start, "An amend cannot put in an `undo` or another `amend`.")
        fields = dict(self.words.heads[head.text])
        for token in leading:
            if not self._fill(head.text, fields, token):
                raise self._unexpected(token, fields)
        self.at = head.end
        while self._extend(head.text, fields):
            pass
        if missing_fields := self.words.missing_fields(fields):
            raise self._incomplete(head, missing_fields[0])
        if self.misnumbered and ("target" in fields or "back_to" in fields):
            raise self.misnumbered
        return fields

    def _extend(self, head: str, fields: Fields) -> bool:
        """Take the next token into this event, if it belongs there."""
        token = self._peek(self.at)
        if token.kind in ("stop", "end", "close", "label"):
            return False
        if self._named_field(fields, token) or self._special(fields, token):
            return True
        missing_fields = self.words.missing_fields(fields)
        wanted = token.kind == "known" and any(
            token.text in field.words for field in missing_fields
        )
        if not wanted and (
            self._begins_event(token) or (not missing_fields and self._leads_next_event())
        ):
            return False
        if self._fill(head, fields, token):
            self.at = token.end
            return True
        if token.kind == "text" or missing_fields:
            return False
        raise self._unexpected(token, fields)

    def _fill(self, head: str, fields: Fields, token: Token) -> bool:
        """Put a value that has no name where it fits."""
        if token.kind == "known":
            field = self.words.field_for_word(fields, token.text)
            value = token.text if field and field.kind == "word" else True
        elif token.kind == "clock":
            field, value = self.words.fields[fields["type"]]["t"], value_of(token)
        elif token.kind in _LONE:
            field, value = self.words.field_for_value(head, _LONE[token.kind]), value_of(token)
        else:
            return False
        if field is None or field.name in fields:
            return False
        fields[field.name] = value
        return True

    def _named_field(self, fields: Fields, token: Token) -> bool:
        """`at=60,30`, or without the sign where the value's shape leaves no doubt: `at 60,30`."""
        if token.kind not in ("known", "word"):
            return False
        known = self.words.fields[fields["type"]]
        typed = self.text[token.start : token.end]
        field = known.get(typed.lower()) or known.get(token.text)
        after = self._peek(token.end)
        if after.text == "=" or (after.text == ":" and field):
            if field is None:
                close = self.words.nearest(typed, list(known))
                hint = _did_you_mean(close) or f"It takes: {', '.join(known)}."
                raise NotationError(
                    token.start, f"`{fields['type']}` has no field {quoted(typed)}. {hint}"
                )
            after = self._peek(after.end)
        elif not field or not (_LONE.get(after.kind) == field.kind or after.text in field.words):
            return False
        if field.name in fields:
            raise NotationError(token.start, f"This event has its `{field.name}` already.")
        fields[field.name], self.at = self._value(field, after)
        return True

    def _value(self, field: Field, token: Token) -> tuple[Any, int]:
        typed = self.text[token.start : token.end]
        if token.text in ("{", "["):
            return json_at(self.text, token.start)
        if token.kind in ("stop", "end", "close", "open", "equals", "stray"):
            raise NotationError(token.start, f"`{field.name}` needs a value.")
        if token.kind not in ("known", "word"):
            return value_of(token), token.end
        if field.kind == "word" and token.text not in field.words:
            hint = self._hint(field, typed)
            raise NotationError(token.start, f"`{field.name}` cannot be {quoted(typed)}. {hint}")
        if field.kind in ("word", "text"):
            return token.text if field.kind == "word" else typed, token.end
        return TRUTHS.get(typed.lower(), typed), token.end

    def _special(self, fields: Fields, token: Token) -> bool:
        """The shared events whose values have a shape of their own."""
        match fields["type"]:
            case "note" if "text" not in fields and token.kind not in ("text", "clock"):
                end = self.text.find("\n", token.start)
                self.at = len(self.text) if end < 0 else end
                after_colon = self._peek(token.end) if token.text == ":" else token
                if after_colon.kind == "text":
                    self.at = token.end
                else:
                    fields["text"] = self.text[token.start : self.at].lstrip(":").strip()
            case "result" if "score" not in fields:
                fields["score"] = self._scores(token)
            case "shootout" if "score" not in fields:
                fields["score"] = self._shootout(token)
            case "amend" if "events" not in fields and token.kind == "open":
                self.at = token.end
                fields["events"] = []
                for _, event in self.events(inside=token):
                    self.put_in += 1
                    if self.put_in > limits.EVENTS_PER_MATCH:
                        most = f"{limits.EVENTS_PER_MATCH:,}"
                        raise NotationError(
                            token.start, f"A log's amends put in at most {most} events."
                        )
                    fields["events"].append(event)
            case _:
                return False
        return True

    def _scores(self, token: Token) -> Fields:
        found = _SCORES.match(self.text, token.start)
        if not found:
            raise NotationError(
                token.start, "A result gives both scores, home first: `result 3 - 1`."
            )
        scores = {}
        for side, group in (("home", 1), ("away", 2)):
            try:
                scores[side] = self.words.game.read_score(found[group])
            except Unreadable as refusal:
                raise NotationError(found.start(group), refusal.message) from None
        self.at = found.end()
        return scores

    def _shootout(self, token: Token) -> Fields:
        found = _SCORES.match(self.text, token.start)
        if not (found and found[1].isdigit() and found[2].isdigit()):
            raise NotationError(
                token.start, "A shoot-out gives both, home first: `shootout 4 - 3`."
            )
        self.at = found.end()
        return {"home": int(found[1]), "away": int(found[2])}

    def _hint(self, field: Field, typed: str) -> str:
        close = self.words.nearest(typed, field.words)
        return _did_you_mean(close) or f"It can be: {', '.join(field.words)}."

    def _incomplete(self, head: Token, field: Field) -> NotationError:
        token = self._peek(self.at)
        typed = self.text[token.start : token.end]
        needs = f"`{head.text}` needs its `{field.name}`"
        if field.kind == "word" and token.kind in ("word", "known"):
            return NotationError(
                token.start, f"{needs}, not {quoted(typed)}. {self._hint(field, typed)}"
            )
        example = ", ".join(field.words) or _EXAMPLES.get(field.kind)
        if head.text == "amend":
            example = "`amend 12 ( … )` puts the events in the brackets in the place of event 12"
        return NotationError(head.start, f"{needs}: {example}." if example else f"{needs}.")

    def _unexpected(self, token: Token, fields: Fields | None) -> NotationError:
        typed = self.text[token.start : token.end]
        if token.kind == "word":
            close = self.words.nearest(typed, self.words.words)
            hint = _did_you_mean(close) or "Put a remark in quotes, or after a #."
            message = f"{quoted(typed)} is not a word of {self.words.game.name}. {hint}"
        elif token.text in ('"', "“"):
            message = "This quotation mark is not closed on its line."
        elif token.kind in ("stray", "open", "close", "equals"):
            message = f"{quoted(typed)} has no meaning here."
        elif fields:
            message = (
                f"{quoted(typed)} does not go with this `{fields['type']}`, or is given twice."
            )
        else:
            message = f"{quoted(typed)} is not an event, and has none beside it on its line."
        return NotationError(token.start, message)


def _did_you_mean(words: list[str]) -> str:
    return f"Did you mean {' or '.join(f'`{word}`' for word in words)}?" if words else ""
