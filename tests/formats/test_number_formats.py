"""Numbers as Excel shows them. LibreOffice shows the same for each of the formats in the first test."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumpline.formats.forces.workbooks.number_formats import EPOCH_1904, UNSHOWABLE, show_number, show_text

ACCOUNTING = '_-* #,##0_-;-* #,##0_-;_-* "-"??_-;_-@_-'


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.85, "0%", "85%"),
        (0.1234, "0.0%", "12.3%"),
        (4, '0"+"', "4+"),
        (24, '0\\"', '24"'),
        (2, '0"d6"', "2d6"),
        (305, "0000", "0305"),
        (1012, "00-00", "10-12"),
        (1234567.891, "#,##0.00", "1,234,567.89"),
        (2.5, "0", "3"),
        (-3, "+0;-0;0", "-3"),
        (2, "+0;-0;0", "+2"),
        (0, '+0;-0;"none"', "none"),
        (-5, "0_);(0)", "(5)"),
        (-2, "[Red]0.0", "-2.0"),
        (1.5, "# ?/?", "1 1/2"),
        (0.375, "?/8", "3/8"),
        (12345, "0.00E+00", "1.23E+04"),
        (12000, '0,"k"', "12k"),
        (3, "0.0#", "3.0"),
        (12, "[$€-C0A] 0.00", "€ 12.00"),
        (12, 'General" men"', "12 men"),
        (0.1 + 0.2, "General", "0.3"),
        (123456789012, "General", "123456789012"),
        (1, '[=1]0" gun";0" guns"', "1 gun"),
        (3, '[=1]0" gun";0" guns"', "3 guns"),
        (0, ACCOUNTING, "-"),
        (1500, ACCOUNTING, "1,500"),
        (5, ";;;", ""),
        (7, "@", "7"),
        (15116, "dd/mm/yy", "20/05/41"),
        (15116.3403, "dddd d mmmm yyyy h:mm AM/PM", "Tuesday 20 May 1941 8:10 AM"),
        (15116, '[$-C0A]d "de" mmmm', "20 de mayo"),
        (1.5, "[h]:mm", "36:00"),
        (0.001, "mm:ss", "01:26"),
    ],
)
def test_a_number_is_shown_by_its_format(value, code, shown):
    assert show_number(value, code).strip() == shown


def test_dates_of_any_age():
    assert show_number(-32370, "yyyy-mm-dd") == "1811-05-16"
    assert show_number(1, "yyyy-mm-dd", EPOCH_1904) == "1904-01-02"
    assert show_number(1e12, "yyyy-mm-dd") == UNSHOWABLE


def test_text_has_what_its_format_puts_round_it():
    assert (show_text("B", '"Class "@'), show_text("B", "0%")) == ("Class B", "B")


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.floats(), st.lists(st.sampled_from([*'0#?.,%/ ;"\\_*@[]dmyhs8', "E+", "[h]", "[<1]", "General"])))
def test_any_format_gives_a_short_text(value, parts):
    assert len(show_number(value, "".join(parts))) < 2000
