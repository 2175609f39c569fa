"""A study's findings laid out for people and for spreadsheets."""
