"""Java's calendar: Julian before 15 October 1582, with weeks that start on Sunday. Days count from 1970-01-01."""

_FIRST_GREGORIAN_DAY = -141_427


def day_number(year: int, month: int, day: int) -> int:
    """The year before 1 is 0. A day past the end of its month runs on into the next."""
    years, months = (year - 1, month + 9) if month < 3 else (year, month - 3)  # counted from March
    julian = 365 * years + years // 4 + (153 * months + 2) // 5 + day - 719_471
    gregorian = julian - years // 100 + years // 400 + 2
    return gregorian if gregorian >= _FIRST_GREGORIAN_DAY else julian


def year_month_day(number: int) -> tuple[int, int, int]:
    centuries, days = 0, number + 719_470
    if number >= _FIRST_GREGORIAN_DAY:
        centuries, quarters = divmod(4 * (number + 719_468) + 3, 146_097)
        days = quarters // 4
    years, quarters = divmod(4 * days + 3, 1461)
    months, fifths = divmod(5 * (quarters // 4) + 2, 153)
    return 100 * centuries + years + (months > 9), (months + 2) % 12 + 1, fifths // 5 + 1


def weekday(number: int) -> int:
    """0 for Sunday."""
    return (number + 4) % 7


def week_start(number: int) -> int:
    return number - weekday(number)


def rare_day_fields(number: int) -> dict[str, int]:
    """A day's value for each pattern letter that counts weeks, weekdays or days of the year."""
    year, _, day = year_month_day(number)
    sunday = week_start(number)
    week_year = year_month_day(sunday + 6)[0]
    return {
        "Y": week_year,
        "w": (sunday - week_start(day_number(week_year, 1, 1))) // 7 + 1,
        "W": (sunday - week_start(number - day + 1)) // 7 + 1,
        "D": number - day_number(year, 1, 1) + 1,
        "F": (day + 6) // 7,
        "E": weekday(number),
        "u": weekday(number) or 7,
    }


def day_from_fields(fields: dict[str, int]) -> int:
    """The day that parsed fields point to. The caller checks that it agrees with all of them."""
    year = 1 - fields.get("y", 1970) if fields.get("G") == 0 else fields.get("y", 1970)
    offset = fields.get("E", fields.get("u", 0) % 7)
    if "Y" in fields or ("w" in fields and "d" not in fields):
        return week_start(day_number(fields.get("Y", year), 1, 1)) + 7 * (fields.get("w", 1) - 1) + offset
    if "d" in fields:
        return day_number(year, fields.get("M", 1), fields["d"])
    if "D" in fields:
        return day_number(year, 1, 1) + fields["D"] - 1
    first = day_number(year, fields.get("M", 1), 1)
    if "W" in fields:
        return week_start(first) + 7 * (fields["W"] - 1) + offset
    if fields.keys() & {"E", "u", "F"}:
        return first + (offset - weekday(first)) % 7 + 7 * (fields.get("F", 1) - 1)
    return first
