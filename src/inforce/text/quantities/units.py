"""The words that quantities are made of."""


def words_in(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _spellings(table: str) -> dict[str, str]:
    """Commas part the entries. The first word of each is its name, and any others are other spellings."""
    return {word: entry.split()[0] for entry in table.split(",") for word in entry.split()}


def _numbered(table: str, first: int = 0, step: int = 1) -> dict[str, int]:
    return {word: first + n * step for n, entry in enumerate(table.split(",")) for word in entry.split()}


DAY = 86400
DAYS_IN_CALENDAR = 12 * 31  # dates only need an order, so every month gets 31 days

NUMBERS = _numbered(
    "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,"
    "sixteen, seventeen, eighteen, nineteen"
) | _numbered("twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety", 20, 10)
MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "grand": 1e3, "k": 1e3, "million": 1e6, "billion": 1e9}
FRACTIONS = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "fifth": 1 / 5, "tenth": 1 / 10}
ORDINALS = _numbered("first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth", 1) | {
    "fifteenth": 15,
    "twentieth": 20,
    "last": 31,
}
MONTHS = _numbered(
    "january jan, february feb, march mar, april apr, may, june jun, july jul, august aug, september sep sept,"
    "october oct, november nov, december dec"
)
WEEKDAYS = _numbered(
    "monday mondays mon, tuesday tuesdays tue tues, wednesday wednesdays wed weds, thursday thursdays thu thur thurs,"
    "friday fridays fri, saturday saturdays sat, sunday sundays sun"
)
TIME_ZONES = _spellings(
    "utc gmt z, et est edt eastern, pt pst pdt pacific, ct cst cdt central, mt mst mdt mountain, cet cest, bst, ist,"
    "jst, aest aedt, sgt"
)
CURRENCIES = _spellings(
    "USD $ usd dollar dollars bucks, EUR € eur euro euros, GBP £ gbp pound pounds quid, JPY ¥ jpy yen,"
    "INR ₹ inr rupees, CHF chf francs, CAD cad, AUD aud, NZD nzd, SEK sek, NOK nok, DKK dkk, PLN pln, SGD sgd, BRL brl"
)
SMALL_CHANGE = {"cent": "", "cents": "", "¢": "", "pence": "GBP", "p": "GBP"}

_CALENDAR_LENGTHS = (1.0, 365 / 360, 364 / 360)
DURATIONS: dict[str, tuple[float, tuple[float, ...]]] = {
    "microsecond": (1e-6, (1.0,)),
    "millisecond": (1e-3, (1.0,)),
    "second": (1, (1.0,)),
    "minute": (60, (1.0,)),
    "hour": (3600, (1.0,)),
    "day": (DAY, (1.0,)),
    "week": (7 * DAY, (1.0,)),
    "fortnight": (14 * DAY, (1.0,)),
    "month": (30 * DAY, _CALENDAR_LENGTHS),
    "quarter": (90 * DAY, _CALENDAR_LENGTHS),
    "year": (365 * DAY, (1.0, 364 / 365)),
    "decade": (3650 * DAY, (1.0,)),
}
DURATION_NAMES = _spellings(
    "microsecond microseconds µs, millisecond milliseconds ms msec millis, second seconds s sec secs,"
    "minute minutes m min mins, hour hours h hr hrs, day days d workday workdays, week weeks w wk wks,"
    "fortnight fortnights, month months mo mos, quarter quarters, year years y yr yrs annum, decade decades"
)
WORKING = ("business", "working", "work")
FREQUENCIES: dict[str, tuple[float, str]] = {
    "hourly": (1, "hour"),
    "daily": (1, "day"),
    "nightly": (1, "day"),
    "weekly": (1, "week"),
    "biweekly": (2, "week"),
    "fortnightly": (2, "week"),
    "monthly": (1, "month"),
    "quarterly": (1, "quarter"),
    "semiannually": (6, "month"),
    "biannually": (6, "month"),
    "annual": (1, "year"),
    "annually": (1, "year"),
    "yearly": (1, "year"),
}
RATES = {"rps": "second", "qps": "second", "tps": "second", "rpm": "minute"}

SIZE_POWERS = _numbered(
    "b byte bytes, kb kib ki kilobyte kilobytes, mb mib mi meg megs megabyte megabytes,"
    "gb gib gi gig gigs gigabyte gigabytes, tb tib ti terabyte terabytes, pb pib petabyte petabytes"
)
MEASURES: dict[str, tuple[str, float]] = {
    word: (kind, factor)
    for kind, factor, words in (
        ("percent", 1, "% percent pct"),
        ("percent", 0.01, "bps bp"),
        ("length", 0.001, "mm millimetres millimeters"),
        ("length", 0.01, "cm centimetres centimeters"),
        ("length", 1, "metre metres meter meters"),
        ("length", 1000, "km kilometre kilometres kilometer kilometers"),
        ("length", 0.0254, "inch inches"),
        ("length", 0.3048, "ft foot feet"),
        ("length", 1609.344, "mile miles"),
        ("mass", 1, "g gram grams"),
        ("mass", 1000, "kg kilo kilos kilogram kilograms"),
        ("mass", 1e6, "tonne tonnes"),
        ("mass", 453.59237, "lb lbs"),
        ("volume", 0.001, "ml millilitres milliliters"),
        ("volume", 1, "litre litres liter liters"),
        ("bandwidth", 1e3, "kbps"),
        ("bandwidth", 1e6, "mbps"),
        ("bandwidth", 1e9, "gbps"),
    )
    for word in words.split()
}

GRAMMAR = words_in(
    """a an the and or but nor of to in on at by for from with without as than then if when unless is are was were be
    been being will would shall should must may can could has have had do does not no that which who this these those
    it its we you they our your their per each every before after until since while so only now also please max min
    maximum minimum total about around under over within up least most use uses set stays equals instead rather actually
    again"""
)

OPENING_WORDS = frozenset(
    {"a", "an", "half", "once", "twice", "every", "each", "net", "noon", "midday", "midnight", "v", "q", "h", "fy"}
    | {"unlimited", "single", "quarter"}
    | (NUMBERS | ORDINALS | MONTHS | WEEKDAYS | CURRENCIES | FREQUENCIES).keys()
)
