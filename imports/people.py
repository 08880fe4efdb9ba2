"""Who the names in a results file are. Only the user ever joins two different spellings."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

from basics.refusal import TooLarge, Unreadable
from clubs.models import Player
from clubs.names import clean_name, look_alike, name_key
from imports.rows import Row
from imports.sheet import quote
from leagues.limits import ENTRIES
from leagues.models import Entry, Season

_SUGGESTIONS = 3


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


class People:
    def __init__(self, season: Season, rows: list[Row], same: Mapping[str, str]) -> None:
        """`same` gives, for a name in the file, the name of the player who is meant."""
        self._by_key = _known(season)
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for name, count in Counter(name for row in rows for name in (row.home, row.away)).items():
            spellings[name_key(name)][name] = count
        if len(spellings) > ENTRIES:
            raise TooLarge(
                f"The file names {len(spellings):,} players, and a season holds at most {ENTRIES}."
            )
        others = list(dict.fromkeys(person.name for person in self._by_key.values()))
        suggested = {}
        for key, counts in sorted(spellings.items(), key=lambda item: -item[1].total()):
            if key not in self._by_key:
                name = clean_name(
                    max(counts, key=lambda n: (n not in (n.lower(), n.upper()), counts[n]))
                )
                alike = (other for other in others if look_alike(name, other))
                suggested[name] = list(islice(alike, _SUGGESTIONS))
                self._by_key[key] = Person(name)
                others.append(name)
        for name, meant in same.items():
            self._join(name, meant)
        self.near_misses = [
            NearMiss(name, alike, self[name].name) for name, alike in suggested.items() if alike
        ]

    def __getitem__(self, name: str) -> Person:
        return self._by_key[name_key(name)]

    def _join(self, name: str, meant: str) -> None:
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
        person.aliases += [spelt.name, *spelt.aliases]
        self._by_key |= {key: person for key, other in self._by_key.items() if other is spelt}


def _known(season: Season) -> dict[str, Person]:
    """A player's own name counts before a former name, and that before a team's name."""
    entries = {entry.player_id: entry for entry in season.entries.select_related("player")}
    players = list(season.league.club.players.all())
    people = {p.id: Person(p.name, p, entries.get(p.id)) for p in players if not p.merged_into_id}
    teams = Counter(name_key(entry.team_name) for entry in entries.values())
    known = {
        name_key(entry.team_name): people[player]
        for player, entry in entries.items()
        if entry.team_name and teams[name_key(entry.team_name)] == 1
    }
    known |= {
        name_key(p.name): people[p.merged_into_id] for p in players if p.merged_into_id in people
    }
    # Of two with the same name, the one who is in this season is meant.
    by_standing = sorted(people.values(), key=lambda person: person.entry is not None)
    return known | {name_key(person.name): person for person in by_standing}
