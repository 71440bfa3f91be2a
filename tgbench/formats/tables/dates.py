"""Times that are written as dates, or as the time of day."""

import logging
from collections.abc import Sequence

import numpy as np
import polars as pl

from tgbench.formats.tables.table import in_parallel

DAY = 86_400.0
_MONTH = r"(?:[-/.](?<second>\d\d?)[-/.]|[- ](?<month>[a-z]{3,9})[- ])"
_DATE = rf"(?<first>\d{{1,4}}){_MONTH}(?<third>\d{{1,4}})"
LOOKS_DATED = rf"(?i)^\s*(?:{_DATE}(?:\b|T)|\d+:\d\d|\d+ days? \d+:)"
_PARTS = (
    rf"(?i)^(?:(?<days>\d+) days? |{_DATE}(?:[T_]|,?\s*))?"
    r"(?:(?<a>\d+):(?<b>\d\d)(?::(?<c>\d\d))?(?:[.,:](?<fraction>\d+))?)?"
    r"\s*(?<half>[AP]M)?\s*(?:Z|UTC|GMT)?(?:(?<zone>[+-]\d\d):?(?<zone_minutes>\d\d)?)?$"
)

log = logging.getLogger("tgbench")


def holds_dates(sample: pl.Series) -> bool:
    if sample.dtype != pl.String:
        return sample.dtype.is_temporal()
    return 2 * sample.str.contains(LOOKS_DATED).sum() > len(sample)


def seconds(place: object, cells: pl.Series | Sequence[str]) -> np.ndarray:
    """With NaN where a cell holds no time. Dates count from 1970, so that columns compare."""
    cells = pl.Series(cells)
    if cells.dtype == pl.String:
        return _from_text(place, cells)
    if cells.dtype == pl.Time:
        return _past_midnight(cells.to_physical().to_numpy() / 1e9)
    if cells.dtype != pl.Duration:
        return cells.cast(pl.Datetime("us")).to_physical().to_numpy() / 1e6
    return cells.dt.total_microseconds().to_numpy() / 1e6


def _from_text(place: object, cells: pl.Series) -> np.ndarray:
    first = cells.drop_nulls().head(1)
    if first.str.contains(r"^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d").all() and len(first):
        # Most are ISO dates, for which polars has a quick way.
        zone = "%#z" if first.str.contains(r"(Z|[+-]\d\d:?\d\d)$").all() else ""
        format = f"%F{first[0][10]}%T%.f{zone}"
        moments = in_parallel(cells, pl.first().str.to_datetime(format, strict=False, cache=False))
        if moments.null_count() == cells.null_count():
            return seconds(place, moments)
    parts = in_parallel(
        cells, pl.first().str.strip_chars().str.extract_groups(_PARTS)
    ).struct.unnest()
    of_day = _time_of_day(parts)
    if parts["first"].null_count() == len(parts):
        return _past_midnight(of_day)
    readings = [days * DAY + np.nan_to_num(of_day) for days in _days(parts)]
    # Day and month are in the order that fits more rows, and then that keeps them closer in time.
    ranks = [(np.isnan(times).sum(), np.nansum(np.abs(np.diff(times)))) for times in readings]
    if len(set(ranks)) > 1 and ranks[0][0] == ranks[1][0]:
        order = "day" if ranks[0] < ranks[1] else "month"
        log.info("%s: dates are read with the %s first, which keeps them closer.", place, order)
    return readings[ranks.index(min(ranks))]


def _time_of_day(parts: pl.DataFrame) -> np.ndarray:
    def number(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Float64)

    fraction = ("0." + pl.col("fraction")).cast(pl.Float64).fill_null(0)
    afternoon = pl.col("half").str.to_uppercase() == "PM"
    hours = (number("a") % 12 + 12 * afternoon).fill_null(number("a"))
    # Two parts are minutes and seconds, as on a stopwatch, unless a date or AM stands by them.
    is_stopwatch = pl.all_horizontal(pl.col("c", "first", "half").is_null())
    time = (
        pl.when(is_stopwatch)
        .then(60 * number("a") + number("b"))
        .otherwise(3600 * hours + 60 * number("b") + number("c").fill_null(0))
    )
    sign = pl.when(pl.col("zone").str.starts_with("-")).then(-1).otherwise(1)
    zone = 3600 * number("zone").fill_null(0) + 60 * sign * number("zone_minutes").fill_null(0)
    total = DAY * number("days").fill_null(0) + time + fraction - zone
    return parts.select(total).to_series().to_numpy()


def _days(parts: pl.DataFrame) -> list[np.ndarray]:
    """Since 1970, for each order that the parts of a date may have."""
    second = pl.coalesce("second", "month")
    text = parts.select(pl.concat_str("first", second, "third", separator="-")).to_series()
    month = "%m" if parts["month"].null_count() == len(parts) else "%B"
    if (parts["first"].str.len_chars() == 4).any():
        formats = [f"%Y-{month}-%d"]
    else:
        year = "%Y" if (parts["third"].str.len_chars() == 4).any() else "%y"
        formats = [f"%d-{month}-{year}", f"{month}-%d-{year}"]
    dates = [text.str.to_date(format, strict=False) for format in formats]
    return [date.to_physical().cast(pl.Float64).to_numpy() for date in dates]


def _past_midnight(times: np.ndarray) -> np.ndarray:
    times, known = times.copy(), np.isfinite(times)
    times[known] = np.unwrap(times[known], period=DAY)
    return times
