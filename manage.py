#!/usr/bin/env python3
"""The `flickroll` command, from a checkout."""

from flickroll.cli import main

if __name__ == "__main__":
    main()
