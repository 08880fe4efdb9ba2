"""Entering, confirming, disputing, correcting and voiding results."""
