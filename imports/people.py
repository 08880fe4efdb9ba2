"""Who the names in a results file are. Only the user ever joins two different spellings."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from basics.refusal import TooLarge, Unreadable
from clubs.models import Player
from clubs.names import clean_name, look_alike, name_key
from imports.files.sheet import quote
from imports.former_names import digest_of
from imports.models import FormerName
from leagues.limits import ENTRIES
from leagues.models import Entry, Season

_SUGGESTIONS = 3

# Puts to the user whether a name in the file means this player. `None` until they answer.
AskIfSame = Callable[[str, "Person", str], bool | None]


@dataclass(eq=False)
class Person:
    """`player` is `None` for someone new to the club, and `entry` for someone new to the season."""

    name: str
    player: Player | None = None
    entry: Entry | None = None
    # Other spellings that the user said are this person's, to be remembered for the next file.
    aliases: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class NearMiss:
    """A name that the club does not know, which may be one of `suggestions`."""

    name: str
    suggestions: list[str]
    taken_as: str


class Roster:
    """The club's players by every name that they go by, or once did."""

    def __init__(self, season: Season) -> None:
        self._club = season.league.club_id
        entries = {entry.player_id: entry for entry in season.entries.select_related("player")}
        players = list(Player.objects.filter(club=self._club, is_team=False))
        self.people = {
            p.id: Person(p.name, p, entries.get(p.id)) for p in players if not p.merged_into_id
        }
        teams = Counter(name_key(entry.team_name) for entry in entries.values())
        # A player's own name counts before a merged record's, and that before a team's name.
        self.by_key = {
            name_key(entry.team_name): self.people[player]
            for player, entry in entries.items()
            if entry.team_name and teams[name_key(entry.team_name)] == 1
        }
        for player in players:
            if player.merged_into_id in self.people:
                self.by_key[name_key(player.name)] = self.people[player.merged_into_id]
        # Of two with the same name, the one who is in this season is meant.
        for person in sorted(self.people.values(), key=lambda person: person.entry is not None):
            self.by_key[name_key(person.name)] = person
        rows = FormerName.objects.filter(player__club=self._club).values_list("digest", "player")
        former = [(digest, self.people[player]) for digest, player in rows if player in self.people]
        self._former = dict(sorted(former, key=lambda each: each[1].entry is not None))

    def formerly(self, name: str) -> Person | None:
        return self._former.get(digest_of(self._club, name)) if self._former else None

    def knows(self, name: str) -> bool:
        return name_key(name) in self.by_key or self.formerly(name) is not None


class People:
    """The file's names as people."""

    def __init__(
        self, roster: Roster, names: Iterable[str], same: Mapping[str, str], ask: AskIfSame
    ) -> None:
        """`same` gives, for a name in the file, the name of the player who is meant."""
        self._by_key = dict(roster.by_key)
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for name, count in Counter(names).items():
            spellings[name_key(name)][name] = count
        if len(spellings) > ENTRIES:
            raise TooLarge(
                f"The file names {len(spellings):,} players, and a season holds at most {ENTRIES}."
            )
        others = list(dict.fromkeys(person.name for person in self._by_key.values()))
        told = {name_key(name) for name, meant in same.items() if name_key(name) != name_key(meant)}
        self._suggested = {}
        self._names = [name for counts in spellings.values() for name in counts]
        for key, counts in sorted(spellings.items(), key=lambda item: -item[1].total()):
            name = clean_name(
                max(counts, key=lambda n: (n not in (n.lower(), n.upper()), counts[n]))
            )
            former = None if key in told else roster.formerly(name)
            if former and self._is_meant(name, former, ask):
                self._by_key[key] = former
            elif key not in self._by_key:
                alike = (other for other in others if look_alike(name, other))
                self._suggested[name] = list(islice(alike, _SUGGESTIONS))
                self._by_key[key] = Person(name)
                others.append(name)
        for name, meant in same.items():
            self._join_by_name(name, meant)

    def __getitem__(self, name: str) -> Person:
        return self._by_key[name_key(name)]

    @property
    def near_misses(self) -> list[NearMiss]:
        suggested = self._suggested.items()
        return [NearMiss(name, alike, self[name].name) for name, alike in suggested if alike]

    def join(self, spelt: Person, person: Person) -> None:
        """Reads every name of `spelt` as `person`'s. A new name is remembered as theirs."""
        if spelt.player is None:
            person.aliases += [spelt.name, *spelt.aliases]
        self._by_key |= {key: person for key, other in self._by_key.items() if other is spelt}

    def without_anonymised(self, text: str) -> str:
        """The text with each name in the file that is an anonymised player's replaced."""
        for name in self._names:
            if (player := self[name].player) and player.anonymised:
                words = "|".join(map(re.escape, (name, *(w for w in name.split() if len(w) > 2))))
                text = (
                    re.sub(rf"(?i)(?<!\w)(?:{words})(?!\w)", "\0", text).replace("\0", player.name)
                    if name != player.name
                    else text
                )
        return text

    def settle(self, name: str) -> None:
        """The user has said who this is, so no look-alike need be offered."""
        self._suggested.pop(name, None)

    def _is_meant(self, name: str, former: Person, ask: AskIfSame) -> bool:
        """An old name is its bearer's in a season that they are in. Elsewhere it is asked."""
        present = self._by_key.get(name_key(name))
        if present:
            return former.entry is not None and present.entry is None
        why = f"{quote(name)} was once the name of {former.name}."
        return former.entry is not None or ask(name, former, why) is not False

    def _join_by_name(self, name: str, meant: str) -> None:
        for each in (name, meant):
            if name_key(each) not in self._by_key:
                raise Unreadable(f"In `names`: {quote(each)} is in neither the file nor the club.")
        spelt, person = self[name], self[meant]
        if spelt is person:
            return
        if spelt.player:
            raise Unreadable(
                f"In `names`: {spelt.name} is a player already. Merge the two instead."
            )
        self.join(spelt, person)
