"""Leagues of made-up players whose names are long, accented and awkward."""

from clubs.services import create_player
from leagues.seasons.entries import enter_many
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season
from tests.support.club import play, result

LONG_NAMES = (
    *("Maximiliana Featherstonehaugh-Smyth", "Zoë Müller", "Sam O’Brien", "Tom Leeson"),
    *("Bartholomew Wolfeschlegelsteinhausen", "Łukasz Brzęczyszczykiewicz", "Nguyễn Thị Hường"),
    *("Siobhán Ní Mhaoldomhnaigh", "José María Fernández de la Peña", "Þórunn Guðmundsdóttir"),
    *("Oluwaseun Adebayo-Williams", "Jo Ng", "Venkatanarasimha Rajuvaripeta", "Søren Østergaard"),
    *("Anne-Sophie de La Rochefoucauld", "Konstantinos Papadopoulos", "Çağla Öztürk"),
    *("Wilhelmina van der Westhuizen", "Jean-François Lévesque", "Margaret MacGillivray"),
    *(
        "Mohammed Abdul-Rahman Al-Mansouri",
        "Krisztina Szentgyörgyi",
        "王小明",
        "Dafydd ap Gruffydd",
    ),
)


def crowd_of(organiser, club):
    return [create_player(organiser, club, name) for name in LONG_NAMES]


def footy_result(home, away):
    """Each side is its goals and behinds."""
    sides = [{"goals": goals, "behinds": behinds} for goals, behinds in (home, away)]
    return {"type": "result", "score": {"home": sides[0], "away": sides[1]}}


def league_of(organiser, club, name, game, players, results, **settings):
    """A season whose first `results` matches have a bare score."""
    league = create_league(organiser, club, name, game)
    season = create_season(organiser, league, "Autumn 2027", **settings)
    enter_many(organiser, season, players)
    schedule(organiser, season)
    for number, fixture in enumerate(season.fixtures.in_order()[:results]):
        one, other = number * 7 % 5, number % 3
        footy = footy_result((one + 8, other), (other + 9, one))
        play(fixture.match, footy if game == "footy" else result(one, other))
    return season


def unplayed(season):
    return [fixture.match for fixture in season.fixtures.filter(match__version=0).in_order()]
