"""From the bytes of a file to sheets of cells. Nothing here knows what a cell means."""
