"""The rules of competitions, as functions of plain values. Pure: no Django and no clock."""
