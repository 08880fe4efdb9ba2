"""Fills a data folder with one club's seasons: `python -m benchmarks.fill EVENTS`.

Prints what a measurement needs to know, as JSON.
"""

import json
import sys

import django

PLAYERS, DIFFERENT_LOGS, SPARE_MATCHES = 12, 40, 15


def fill(events: int) -> dict[str, object]:
    from benchmarks.play import GAMES, Club, whole_match
    from flickroll.database import bring_up_to_date
    from leagues.seasons.entries import enter_many
    from leagues.seasons.schedule import schedule
    from leagues.seasons.setup import create_league, create_season

    bring_up_to_date()
    club, stored, number = Club(PLAYERS), 0, 0
    leagues = {game: create_league(club.user, club.club, game, game) for game in GAMES}

    def season_of(game: str) -> tuple[int, list]:
        season = create_season(club.user, leagues[game], f"Season {number}")
        enter_many(club.user, season, club.players)
        return season.pk, [fixture.match for fixture in schedule(club.user, season)]

    # The same two seasons are looked at whatever the size. Each keeps a few matches to play.
    shown = {}
    while stored < events:
        game = GAMES[number % 2]
        number += 1
        season, matches = season_of(game)
        if game not in shown:
            matches, spare = matches[:-SPARE_MATCHES], matches[-SPARE_MATCHES:]
            shown[game] = {"season": season, "match": matches[0].pk, "spare": [m.pk for m in spare]}
        for index, match in enumerate(matches):
            if stored < events:
                log = whole_match(game, (index * 7 + number) % DIFFERENT_LOGS)
                club.record(match, log)
                stored += len(log)
    players = [player.pk for player in club.players]
    return {"token": club.token, "club": club.club.pk, "players": players, "shown": shown}


if __name__ == "__main__":
    django.setup()
    print(json.dumps(fill(int(sys.argv[1]))))
