"""Times as other programs and people write them."""

import unicodedata
from datetime import UTC, datetime

lazy from dateutil import parser

from dsh_memory.base.clock import stamp
from dsh_memory.text.patterns import lazy_pattern

_EARLIEST_YEAR = 1971
_LATEST_YEAR = 2999
# Epoch seconds run from 1973 to 5138 in this range, so the size of a number tells its unit.
_EPOCH_SECONDS = (1e8, 1e11)
_NUMBER = lazy_pattern(r"\d{9,}(\.\d+)?")
_YEAR_LAST = lazy_pattern(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?\d{4}(?!\d)")
_SHORT_YEAR = lazy_pattern(r"\d\d?([-/.])\d\d?\1\d\d?(?!\d)")
_CHINESE_DAY = lazy_pattern(r"(\d+) ?年 ?(\d+) ?月 ?(\d+) ?[日号]")
_CHINESE_HOUR = lazy_pattern(r"(\d+)[时点](\d+)分(?:(\d+)秒)?")
_CHINESE_HALF_DAY = lazy_pattern(r"(上午|下午) ?([\d:]+)")
_WEEKDAY_OR_ZONE_NAME = lazy_pattern(r"(?:星期|周)[一二三四五六日天]|\(.*\)$")
# In JavaScript's "GMT+0800" the sign means east; dateutil would read it the POSIX way, as west.
_GMT_BEFORE_OFFSET = lazy_pattern(r"(?:GMT|UTC)(?=[+-]\d)")
_TWO_UNLIKE_DAYS = (datetime(2001, 1, 1), datetime(2002, 3, 2))


class AmbiguousDateError(ValueError):
    pass


def from_epoch_ms(value: object) -> str:
    """Empty when it is no time."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ""
    try:
        return _checked(datetime.fromtimestamp(value / 1000, UTC))
    except OverflowError, OSError, ValueError:
        return ""


class DateReader:
    """Reads the dates of one file. 01/02/2026 is read only once the file has shown its order."""

    def __init__(self) -> None:
        self._day_first: set[bool] = set()
        self.whole_file_seen = False

    def read(self, value: object) -> str:
        """A time with no zone is local. Raises ValueError with the end of a sentence about the value."""
        try:
            return _checked(self._moment(value))
        except AmbiguousDateError:
            raise
        except ArithmeticError, OSError, ValueError:
            raise ValueError("is not a date that can be read; write it like 2026-03-31T14:05:00Z") from None

    def _moment(self, value: object) -> datetime:
        if isinstance(value, int | float) and value >= _EPOCH_SECONDS[0]:
            return _from_epoch(value)
        text = str(value).strip()
        if _NUMBER.fullmatch(text):
            return _from_epoch(float(text))
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            return self._spelled_out(_in_western_form(text))

    def _spelled_out(self, text: str) -> datetime:
        if _SHORT_YEAR.match(text):
            raise AmbiguousDateError("has a two-digit year; write it like 2026-03-31")
        day_first = self._order(text)
        # dateutil fills what is missing from a default, so two defaults expose a partial date.
        first, second = (
            parser.parse(text, default=day, dayfirst=day_first, tzinfos=_zone) for day in _TWO_UNLIKE_DAYS
        )
        if first != second:
            raise ValueError
        return first

    def _order(self, text: str) -> bool:
        if not (match := _YEAR_LAST.search(text)):
            return False
        first, second = int(match[1]), int(match[3])
        if first > 12 or second > 12:
            self._day_first.add(first > 12)
        if first > 12 or second > 12 or first == second:
            return first > 12
        if self.whole_file_seen and len(self._day_first) == 1:
            return True in self._day_first
        raise AmbiguousDateError("could have the day or the month first; write it like 2026-03-31")


def _from_epoch(number: float) -> datetime:
    for per_second in (1, 10**3, 10**6, 10**9):
        if number / per_second < _EPOCH_SECONDS[1]:
            return datetime.fromtimestamp(number / per_second, UTC)
    raise ValueError


def _in_western_form(text: str) -> str:
    text = _WEEKDAY_OR_ZONE_NAME.sub("", unicodedata.normalize("NFKC", text))
    text = _CHINESE_DAY.sub(r"\1-\2-\3 ", text)
    text = _CHINESE_HOUR.sub(lambda match: ":".join(match.groups("00")), text)
    text = _CHINESE_HALF_DAY.sub(lambda match: f"{match[2]} {'AM' if match[1] == '上午' else 'PM'}", text)
    return _GMT_BEFORE_OFFSET.sub("", text).strip()


def _zone(name: str | None, offset_s: int | None) -> int | None:
    if name and offset_s is None:
        raise AmbiguousDateError(
            f"names the zone {name}, which can mean several; write an offset like +08:00"
        )
    return offset_s


def _checked(moment: datetime) -> str:
    if not _EARLIEST_YEAR <= moment.year <= _LATEST_YEAR:
        raise ValueError
    return stamp(moment)
