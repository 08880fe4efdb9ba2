"""The structs that statistics are made of, from the worker to the API and the page. Pure.

They are stored as JSON, described in the OpenAPI, and laid out as CSV in the order of their
fields. Stored rows hold ids alone: names and `up_to_date` are filled in by `stats.queries`.
After changing a stored struct, raise its version in `stats.versions`.
"""
