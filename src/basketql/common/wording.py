"""Numbers as messages say them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import count


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def plain(number: float) -> str:
    """A number as it would be typed in an option: 0.00005, not 5e-05."""
    return format(Decimal(f"{number:.12g}"), "f")


def percent(share: float) -> str:
    """Two significant digits, or more where that keeps a share from reading as 100%."""
    digits = 2
    while share < 1 and float(f"{share * 100:.{digits}g}") == 100:
        digits += 1
    return plain(float(f"{share * 100:.{digits}g}")) + "%"


def round_numbers(first_exponent: int = 0) -> Iterator[float]:
    """1, 2, 5, 10, 20, 50 and so on, starting at 10 ** first_exponent."""
    return (float(f"{digit}e{exponent}") for exponent in count(first_exponent) for digit in (1, 2, 5))


def significant_digits(number: float, digits: int = 2) -> str:
    """1.7, 89 and 1,234: decimals only where they carry some of the first digits."""
    return f"{number:,.0f}" if abs(number) >= 10 ** (digits - 1) else plain(float(f"{number:.{digits}g}"))
