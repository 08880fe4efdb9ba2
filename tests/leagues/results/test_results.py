import pytest

from games.codec import codec_for
from games.events import Undo, type_of
from leagues.models import Fixture
from leagues.results.queries import result_history
from matches.models import Match
from matches.recorders import Recorder
from matches.recording import record
from matches.replays import stored_events
from tests.leagues.running import Running
from tests.support.club import api_as, result

PAIR = "Ada Bram"
WAYS = pytest.mark.parametrize("way", [Running.report, Running.send])
LINK = Recorder("link:1", by_link=True)


@pytest.fixture
def strict(api, club):
    return Running(api, club, 3, needs_confirmation=True)


@pytest.fixture
def easy(api, club):
    return Running(api, club, 3)


def listed(run, route):
    return [each["match"] for each in run.get(f"seasons/{run.id}/{route}/")["results"]]


def by_link(run, first, second):
    match = run.match(PAIR)
    event = codec_for(match.rulebook).read_event(result(*run.sides(PAIR, first, second)))
    record(match, LINK, [event])


@WAYS
def test_an_organisers_entry_needs_no_confirmation(strict, way):
    assert way(strict, PAIR, 2, 1).status_code == 201
    assert (strict.status(PAIR), strict.points()["Ada"]) == ("counted", 3)
    assert [type_of(e) for e in stored_events(strict.match(PAIR))] == ["result"]


@WAYS
def test_the_same_score_from_both_confirms_it(strict, way):
    way(strict, PAIR, 2, 1, by="Ada")
    way(strict, PAIR, 2, 1, by="Ada")
    assert listed(strict, "unconfirmed") == [strict.match(PAIR).id]
    assert strict.points()["Ada"] == 0
    assert way(strict, PAIR, 2, 1, by="Bram").status_code == 201
    assert (strict.status(PAIR), strict.points()["Ada"]) == ("counted", 3)
    assert Match.objects.count() == 3


@WAYS
@pytest.mark.parametrize("needs_confirmation", [True, False])
def test_a_different_score_is_a_dispute_until_an_organiser_settles_it(
    api, club, way, needs_confirmation
):
    run = Running(api, club, 3, needs_confirmation=needs_confirmation)
    way(run, PAIR, 2, 1, by="Ada")
    assert run.points()["Ada"] == (0 if needs_confirmation else 3)
    assert way(run, PAIR, 1, 2, by="Bram").status_code == 201
    assert listed(run, "disputes") == [run.match(PAIR).id]
    assert (set(run.points().values()), Match.objects.count()) == ({0}, 3)
    way(run, PAIR, 2, 1)
    assert (listed(run, "disputes"), run.points()["Ada"]) == ([], 3)
    assert way(run, PAIR, 1, 2, by="Bram").status_code == 403


@pytest.mark.parametrize(("who", "score"), [("Ada", (1, 2)), ("Bram", (2, 1))])
def test_either_player_can_end_a_dispute_by_giving_way(strict, who, score):
    strict.report(PAIR, 2, 1, by="Ada")
    strict.report(PAIR, 1, 2, by="Bram")
    assert strict.report(PAIR, *score, by=who).json()["status"] == "counted"
    assert strict.points()[who] == 0


def test_a_scoring_links_result_waits_for_both_players(strict):
    by_link(strict, 2, 1)
    path = f"matches/{strict.match(PAIR).id}/confirm/"
    assert strict.make(path, by="Ada")["status"] == "unconfirmed"
    assert strict.make(path, by="Bram")["status"] == "counted"


def test_confirming_a_logged_match_adds_no_event(strict):
    strict.append(PAIR, *[{"type": "period_start"}, {"type": "period_end"}] * 2, by="Ada")
    assert strict.status(PAIR) == "unconfirmed"
    answer = strict.report(PAIR, 0, 0, by="Bram").json()
    assert (answer["status"], answer["version"]) == ("counted", 4)


def test_a_confirmation_of_a_score_that_has_since_changed_is_refused(strict):
    strict.report(PAIR, 1, 2, by="Ada")
    strict.report(PAIR, 9, 2, by="Ada")
    path = f"matches/{strict.match(PAIR).id}/confirm/"
    assert strict.post(path, by="Bram", expected_version=1).status_code == 409


def test_a_player_may_take_back_their_own_report_but_not_the_opponents(strict):
    strict.send(PAIR, 2, 1, by="Ada")
    assert strict.append(PAIR, {"type": "undo"}, by="Ada").status_code == 201
    assert strict.status(PAIR) == "none"
    strict.send(PAIR, 2, 1, by="Ada")
    strict.send(PAIR, 1, 2, by="Bram")
    assert strict.append(PAIR, {"type": "undo", "back_to": 0}, by="Bram").status_code == 403


def test_a_link_can_take_back_the_final_whistle(strict):
    by_link(strict, 2, 1)
    record(strict.match(PAIR), LINK, [Undo()])
    assert strict.status(PAIR) == "none"
    assert listed(strict, "unconfirmed") == []


def test_second_thoughts_end_when_an_organiser_has_confirmed(easy):
    easy.report(PAIR, 2, 1, by="Ada")
    easy.make(f"matches/{easy.match(PAIR).id}/confirm/")
    assert easy.send(PAIR, 9, 1, by="Ada").status_code == 403


def test_an_organisers_note_confirms_nothing(strict):
    strict.report(PAIR, 2, 1, by="Ada")
    strict.append(PAIR, {"type": "note", "text": "Asking Bram."})
    assert strict.status(PAIR) == "unconfirmed"


def test_footy_reports_agree_however_the_score_is_written(api, club):
    run = Running(api, club, 2, game="footy", needs_confirmation=True)
    path = f"matches/{run.match(PAIR).id}/result/"
    run.make(path, "Ada", score={"home": {"goals": 12, "behinds": 10}, "away": {"points": 7}})
    answer = run.make(path, "Bram", score={"home": {"points": 82}, "away": {"points": 7}})
    assert (answer["status"], answer["score"]["home"]["goals"]) == ("counted", 12)


def test_a_forfeit_counts_as_the_awarded_score(easy):
    match = easy.match(PAIR)
    easy.make(f"matches/{match.id}/result/", forfeit="away")
    assert easy.points()[match.home.name] == 3


def test_a_correction_keeps_both_versions_and_its_reason(easy):
    path = f"matches/{easy.match(PAIR).id}/result/"
    easy.make(path, "Ada", score=result(2, 1)["score"])
    easy.make(path, score=result(1, 2)["score"], reason="Wrong way round")
    told = [(each["what"], each["who"]) for each in result_history(easy.match(PAIR))]
    assert told == [
        ("Note: Wrong way round", "organiser"),
        ("1–2", "organiser"),
        ("2–1", easy.account("Ada").username),
    ]


def test_a_voided_result_counts_for_nothing_until_restored(easy):
    easy.report(PAIR, 2, 1)
    path = f"matches/{easy.match(PAIR).id}/void/"
    assert easy.post(path, by="Bram").status_code == 403
    assert easy.make(path)["status"] == "void"
    assert (easy.points()["Ada"], Fixture.objects.counted().count()) == (0, 0)
    assert easy.report(PAIR, 5, 0).status_code == 409
    assert easy.api.delete(f"/api/v1/{path}").json()["status"] == "counted"
    assert easy.points()["Ada"] == 3


def test_a_voided_match_can_be_put_back_on_the_schedule(easy):
    easy.report(PAIR, 2, 1)
    first = easy.match(PAIR)
    easy.make(f"matches/{first.id}/void/", replay=True)
    again = easy.match(PAIR)
    assert (again.status, again.fixture.round) == ("scheduled", first.fixture.round)


def test_only_its_players_and_organisers_may_report(easy):
    assert easy.report(PAIR, 2, 1, by="Cleo").status_code == 403
    assert api_as().post(f"/api/v1/matches/{easy.match(PAIR).id}/confirm/").status_code == 401


def test_a_bad_report_is_refused_and_stores_nothing(easy):
    level = result(1, 1)["score"]
    for status, body in [
        (400, {}),
        (400, {"score": level, "forfeit": "home"}),
        (400, {"score": "2-1"}),
        (400, {"score": result(-1, 10**30)["score"]}),
        (400, {"score": level, "reason": "\0"}),
        (400, {"score": level, "shootout": {"home": 1}}),
        (422, {"score": level, "shootout": {"home": 4, "away": 3}}),
        (422, {"forfeit": "home", "shootout": {"home": 4, "away": 3}}),
    ]:
        answer = easy.post(f"matches/{easy.match(PAIR).id}/result/", **body)
        assert answer.status_code == status, body
    assert easy.match(PAIR).version == 0
