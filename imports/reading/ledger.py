"""The account of a reading: what was wrong, what was asked, and what was passed over."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from imports.files.sheet import Line, column_letter, quote

LEAVE_OUT = "leave_out"
_MOST_WARNINGS = 20


@dataclass
class Problem:
    """A bad line, or a question about some lines. Either stops the import.

    A bad line is mended by answering its `cell`, which now holds `text`. A `question` is answered
    with one of its `choices`, which `labels` put into words; that settles all its `lines`.
    """

    line: int
    message: str
    cell: str | None = None
    text: str = ""
    choices: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    question: str | None = None
    lines: list[int] = field(default_factory=list)
    column: str | None = None
    sheet: str | None = None

    @property
    def options(self) -> list[tuple[str, str]]:
        return list(zip(self.choices, self.labels, strict=True))

    @property
    def place(self) -> str:
        """Such as “Lines 3, 4” or “Round 2, line 5”."""
        lines = lines_named(self.lines or [self.line])
        return f"{self.sheet}, {lines}" if self.sheet else lines.capitalize()


@dataclass(frozen=True)
class Settled:
    """A question with its answer, given now or `remembered` from an earlier file.

    An `assumed` answer is the likely one, which was taken with a warning and is not remembered.
    """

    question: Problem
    answer: str
    remembered: bool
    assumed: bool = False


@dataclass(frozen=True)
class Skipped:
    """A line with no match in it."""

    line: int
    reason: str
    text: str
    sheet: str | None = None


@dataclass(frozen=True)
class PassedOver:
    """Words or a column that were seen and not used."""

    text: str
    reason: str
    column: str | None
    lines: list[int]
    sheet: str | None


def question_key(kind: str, subject: str) -> str:
    """The same for the same question in any file. A digest, as the subject may hold a name."""
    digest = sha256(subject.casefold().encode(errors="replace")).hexdigest()
    return f"{kind}:{digest[:12]}"


@dataclass
class Ledger:
    """`answers` are the user's for this file, and `remembered` the club's from earlier ones."""

    answers: Mapping[str, str] = field(default_factory=dict)
    remembered: Mapping[str, str] = field(default_factory=dict)
    bad_lines: list[Problem] = field(default_factory=list)
    questions: dict[str, Problem] = field(default_factory=dict)
    settled: dict[str, Settled] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    passed_over: dict[tuple[str, str | None], PassedOver] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def problems(self) -> list[Problem]:
        return [*self.bad_lines, *self.questions.values()]

    def ask(
        self,
        line: Line,
        about: tuple[str, str],
        message: str,
        options: Mapping[str, str],
        *,
        column: int | None = None,
        retype: bool = False,
        likely: str | None = None,
    ) -> str | None:
        """The answer, a key of `options`; or `None`, and then the question stands.

        `about` is its kind and subject. With `retype`, typing the line again settles it too.
        A `likely` answer is taken with a warning, until the user gives another.
        """
        key = question_key(*about)
        asked = self.settled[key].question if key in self.settled else self.questions.get(key)
        if asked is None:
            asked = Problem(
                line.number,
                message,
                line.address() if retype else None,
                line.text[:300] if retype else "",
                choices=tuple(options),
                labels=tuple(options.values()),
                question=key,
                column=None if column is None else column_letter(column),
                sheet=line.sheet,
            )
        if asked.lines[-1:] != [line.number]:
            asked.lines.append(line.number)
        answer = self.answers.get(key, self.remembered.get(key, likely))
        if answer is None or answer not in asked.choices:
            self.questions[key] = asked
            return None
        remembered = answer == self.remembered.get(key)
        assumed = answer == likely and not remembered
        if assumed and key not in self.settled and len(self.notes) < _MOST_WARNINGS:
            self.note(f"{asked.place}: {message} Taken as “{options[answer]}”.")
        self.settled[key] = Settled(asked, answer, remembered, assumed)
        return answer

    def refuse(self, line: Line, message: str) -> None:
        """A bad line, which can be typed again or emptied."""
        problem = Problem(line.number, message, line.address(), line.text[:300], sheet=line.sheet)
        self.bad_lines.append(problem)

    def skip(self, line: Line, reason: str) -> None:
        self.skipped.append(Skipped(line.number, reason, line.text[:80], line.sheet))

    def pass_over(self, line: Line, text: str, reason: str, column: int | None = None) -> None:
        letter = None if column is None else column_letter(column)
        entry = PassedOver(text[:80], reason, letter, [], line.sheet)
        self.passed_over.setdefault((text, letter), entry).lines.append(line.number)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def afresh(self) -> "Ledger":
        """An empty ledger with the same answers, for a reading that may be thrown away."""
        return Ledger(self.answers, self.remembered)

    def absorb(self, other: "Ledger") -> None:
        self.bad_lines += other.bad_lines
        self.skipped += other.skipped
        self.questions = other.questions | self.questions
        self.settled = other.settled | self.settled
        self.passed_over = other.passed_over | self.passed_over
        for text in other.notes:
            self.note(text)


def lines_named(numbers: list[int], what: str = "line") -> str:
    """Such as “line 3” or “lines 3, 4, 9 and 12 more”."""
    more = f" and {len(numbers) - 8:,} more" if len(numbers) > 8 else ""
    return f"{what}{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:8]))}{more}"


def column_named(column: int, heading: str) -> str:
    return f"column {column_letter(column)}" + (f" ({quote(heading)})" if heading else "")
