"""Clubs, and their ratings and records."""

from msgspec import convert

from clubs import access
from clubs.access import Visitor
from clubs.models import Club
from stats import jobs, versions
from stats.models import ClubStats, Job
from stats.queries.names import Named, names_in
from stats.values.career import ClubSummary, Records
from stats.values.info import ClubInfo


def club_info(club: Club) -> ClubInfo:
    month_first = club.date_order == Club.DateOrder.MONTH_FIRST
    return ClubInfo(club.id, club.name, club.zone, month_first, club.public, club.simulated)


def find_club(user: Visitor, pk: int) -> ClubInfo:
    return club_info(access.visible_club(user, pk))


def visible_clubs(user: Visitor) -> list[ClubInfo]:
    """The clubs that `user` may read, by name."""
    clubs = access.visible(Club.objects.all(), user, "")
    return [club_info(club) for club in clubs.order_by("name")]


def is_organiser(user: Visitor, club_id: int) -> bool:
    return access.is_organiser(user, club_id)


def is_member(user: Visitor, club_id: int) -> bool:
    """Whether `user` has any role in the club."""
    return user.is_superuser or bool(access.membership_of(user, club_id))


def games_played(club_id: int) -> list[str]:
    """The keys of the games in which the club has a finished match, in alphabetical order."""
    return sorted(ClubStats.objects.filter(club=club_id).values_list("game", flat=True))


def club_summary(club_id: int, game: str) -> ClubSummary:
    """The club's ratings, records and leaders in one game. Empty if it has not played that."""
    rows = ClubStats.objects.filter(club=club_id, game=game, projection_version=versions.CLUB)
    stored = rows.values_list("summary", flat=True).first()
    if stored is None:
        return ClubSummary(0, [], Records(), {}, {})
    found, names = convert(stored, ClubSummary), names_in(club_id)
    records = found.records
    named: list[Named] = [*found.ratings, *found.bests.values()]
    for lines in (*found.leaders.values(), records.winning_streak, records.unbeaten_streak):
        named += lines or ()
    for row in named:
        row.name = names[row.player]
    for matches in (records.biggest_win, records.highest_score, records.highest_total):
        for match in matches or ():
            match.home_name, match.away_name = names[match.home], names[match.away]
    return found


def ratings_of(club_id: int, game: str) -> dict[int, int]:
    """Each rated player's rating, by id. Seeding gets it through the setting `PLAYER_RATINGS`."""
    return {each.player: each.rating for each in club_summary(club_id, game).ratings}


def club_is_up_to_date(club_id: int) -> bool:
    """Whether the workers owe the club nothing, forecasts and matches in play aside."""
    owed = jobs.pending().filter(club_id=club_id).exclude(jobs.IN_PLAY)
    return not (owed.exclude(kind=Job.Kind.FORECAST).exists() or club_is_outdated(club_id))


def club_is_outdated(club_id: int) -> bool:
    """Whether its stored totals are of an earlier version."""
    return ClubStats.objects.filter(club=club_id).exclude(projection_version=versions.CLUB).exists()
