from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection

from clubs.writing import writing
from stats.giving_way import pausing_for_writes


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only there does a write stop all clubs")
def test_a_long_loop_waits_until_a_write_has_ended(transactional_db):
    with ThreadPoolExecutor(1) as worker:
        with writing(1):
            loop = worker.submit(list, pausing_for_writes(range(250)))
            assert not wait([loop], timeout=0.2).done
        assert loop.result() == list(range(250))
