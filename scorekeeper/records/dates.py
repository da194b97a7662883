"""The day on which a record says that its game was played."""

import re
from datetime import date, datetime

from dateutil import parser

from scorekeeper.errors import UnorefError
from scorekeeper.records.words import excerpt

EARLIEST_YEAR = 1971  # UNO was first sold

# dateutil takes whatever a date lacks from its default. These share no part, and both years have a 29 February.
_DEFAULTS = (datetime(4, 1, 1), datetime(8, 3, 3))


def read_date(written: str) -> date:
    """A date with no year is the latest such day. One that reads two ways, such as 01/02/2024, is refused."""
    text, today = written.partition("#")[0].strip(' \t",;*')[:80], date.today()
    day_first = (False, re.match(r"\d{4}\D", text) is None)
    try:
        one, other = (
            parser.parse(text, default=default, dayfirst=first, ignoretz=True).date()
            for default, first in zip(_DEFAULTS, day_first, strict=True)
        )
        if (one.year, other.year) == (4, 8):
            year = today.year - ((one.month, one.day) > (today.month, today.day))
            one, other = one.replace(year=year), other.replace(year=year)
    except (ValueError, OverflowError):
        raise UnorefError(f"'{excerpt(text)}' is not a date. Write it as in 2024-05-31, or put # before it.") from None
    if one != other and (one.month, one.day) == (other.day, other.month):
        raise UnorefError(f"'{excerpt(text)}' could be {min(one, other)} or {max(one, other)}. Write the one you mean.")
    if one != other:
        raise UnorefError(f"'{excerpt(text)}' lacks a day or a month. Write it as in 2024-05-31, or put # before it.")
    if not EARLIEST_YEAR <= one.year <= today.year + 1:
        raise UnorefError(f"'{excerpt(text)}' is in the year {one.year}. Write the date as in 2024-05-31.")
    return one
