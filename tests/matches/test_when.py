from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from hypothesis import example, given
from hypothesis import strategies as st

from matches.when import When

NAMES = "UTC Europe/Berlin America/Santiago Pacific/Kiritimati Pacific/Pago_Pago Asia/Kathmandu"
zones = st.sampled_from(NAMES.split()).map(ZoneInfo)


@given(st.dates(date(1996, 1, 1), date(2100, 1, 1)), zones, zones)
@example(date(2025, 9, 7), ZoneInfo("America/Santiago"), ZoneInfo("UTC"))  # it has no midnight
def test_a_day_is_that_day_in_every_zone_and_its_midnight_reads_back(day, first, second):
    when = When.of(day, first)
    assert (when.day(second), when.clock(second)) == (day, None)
    assert When.of(when.instant(second), second) == when


def test_a_time_is_one_instant():
    when = When.of(datetime.fromisoformat("2025-04-03T00:30"), ZoneInfo("Europe/Berlin"))
    assert when.at == datetime(2025, 4, 2, 22, 30, tzinfo=UTC)
    assert when.written(ZoneInfo("Europe/London")) == "Wed 2 Apr 2025, 23:30"
