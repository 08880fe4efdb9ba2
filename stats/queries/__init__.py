"""Everything that the API and the dashboard read, as the structs of `stats.values`.

A function that takes a `user` checks that they may read the club, and raises `Http404` if not.
The others trust their caller to have checked. None replays more than one match, and none makes
more queries as its answer grows. `None` in a figure always means "not recorded".
"""
