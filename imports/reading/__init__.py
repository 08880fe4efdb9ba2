"""From sheets of cells to matches, questions and a list of what was passed over."""
