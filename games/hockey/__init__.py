"""Subbuteo Hockey: field hockey with eleven flicked figures a side."""
