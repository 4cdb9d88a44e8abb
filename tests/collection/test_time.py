import datetime

import numpy as np
import pandas as pd
import pytest

from spacy_keygames import corpus_keyphrases
from spacy_keygames.collection.dates import date_text, read_dates
from spacy_keygames.collection.fields import numbers_of


def numbered(count, subject="a kettle"):
    return [f"We bought {subject} as order {number}." for number in range(count)]


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-31", "2024-03-31T23:30:00Z", "2024-03-31 23:30:00.123-08:00", "2024/3/31", "20240331",
        "31/03/2024", "3/31/24 4:05 PM", "31.03.2024", "31-Mar-24", "March 31st, 2024 at 3:04 pm",
        "Sun, 31 Mar 2024 23:30:00 +0200 (CEST)", "Sun Mar 31 10:00:00 +0000 2024", " 31 march 2024 ",
        "2024-03-31 10:00:00 UTC", "2024年3月31日", "31. März 2024", "31 de marzo de 2024",
        "2024-03-31T23:30:00+02:00[Europe/Paris]", "31.03.2024 10.30", "2024-W13-7",
        45382, "45382.75", 1711886400, 1711886400000,
        datetime.date(2024, 3, 31), pd.Timestamp("2024-03-31 23:30", tz="US/Pacific"),
        np.datetime64("2024-03-31T10:00:00.000000000"),
    ],
)  # fmt: skip
def test_a_day_is_read_as_people_write_it(written):
    assert read_dates([date_text(written)], None) == [(datetime.date(2024, 3, 31), "day")]


@pytest.mark.parametrize(
    ("written", "month", "precision"),
    [
        *((each, 1, "year") for each in (2024, 2024.0, "2024")),
        *(
            (each, 4, "month")
            for each in ("April 2024", "avril 2024", "Apr-24", "2024-04", "04/2024", 202404)
        ),
        *((each, 4, "quarter") for each in ("2024 Q2", "Q2 2024")),
        ("2024-W14", 4, "week"),
    ],
)
def test_a_longer_period_is_not_taken_for_its_first_day(written, month, precision):
    assert read_dates([date_text(written)], None) == [(datetime.date(2024, month, 1), precision)]


@pytest.mark.parametrize(
    "written", ["soon", "March", "5", "10:30", "31/02/2024", "order 2024", "H1 2024", "9" * 90]
)
def test_what_is_no_date_is_not_made_into_one(written):
    assert read_dates([date_text(written)], None) == [None]


def test_the_order_of_day_and_month_is_settled_by_the_field_or_asked_for():
    def months(dates, **options):
        return list(
            corpus_keyphrases(numbered(2), dates=dates, period="month", **options).summary.periods
        )

    assert months(["01/02/2024", "13/03/2024"]) == ["2024-02", "2024-03"]
    assert months(["01/02/2024", "03/13/2024"]) == ["2024-01", "2024-03"]
    assert months(["1/2/2024 3pm", "13/3/24 - 10h30"]) == ["2024-02", "2024-03"]
    for unclear in (["01/02/2024 10:30", "01/03/2024 9:00"], ["13/02/2024", "03/13/2024"]):
        with pytest.raises(ValueError, match="whether the day or the month comes first"):
            months(unclear)
    for format in ("%d/%m/%Y", "%d/%m/%Y %H:%M"):
        assert months(["01/02/2024 10:30", "1/3/24"], date_format=format) == ["2024-02", "2024-03"]


def test_unclear_dates_are_refused_before_any_text_is_worked_on_unless_a_later_one_is_clear():
    texts = [text + " It is fine." * 2000 for text in numbered(12)]
    worked_on = []

    def ranker(candidates):
        worked_on.append(candidates.words.n_docs)
        return np.ones(len(candidates))

    with pytest.raises(ValueError, match="whether the day or the month comes first"):
        corpus_keyphrases(iter(texts), dates=["01/02/2024"] * 12, ranker=ranker)
    assert not worked_on
    dates = ["01/02/2024"] * 11 + ["13/03/2024"]
    counts = corpus_keyphrases(iter(texts), dates=dates, period="month", ranker=ranker)
    assert counts.summary.periods == {"2024-02": 11, "2024-03": 1}
    assert len(worked_on) > 1 and counts.find("kettle").examples == (0, 1, 2)


@pytest.mark.parametrize(
    ("days", "period"), [(5, "day"), (60, "week"), (300, "month"), (900, "quarter"), (3500, "year")]
)
def test_the_period_suits_the_span(days, period):
    dates = [datetime.date(2010, 1, 4) + datetime.timedelta(at * days // 240) for at in range(240)]
    assert corpus_keyphrases(numbered(240), dates=dates).summary.period == period


def test_rising_goes_by_evidence_and_undated_rows_stay_in_the_totals():
    early = numbered(10, "a heat pump") + numbered(30, "a gas boiler")
    late = (
        numbered(40, "a heat pump")[10:]
        + numbered(3, "a solar panel")
        + numbered(37, "a gas boiler")[30:]
    )
    undated = ["Our heat pump hums.", "Their heat pump hums."]
    dates = [2020] * len(early) + ["May 2021"] * len(late) + [None, "soon"]
    counts = corpus_keyphrases(early + late + undated, dates=dates)
    pump, panel = counts.rising(2)
    assert (pump.key, panel.key, counts.falling(1)[0].key) == (
        "heat pump",
        "solar panel",
        "gas boiler",
    )
    assert pump.documents == 42 and pump.trend == (("2020", 10, 0.25), ("2021", 30, 0.75))
    assert (counts.summary.undated, counts.summary.unreadable_dates) == (2, ["soon"])


def test_a_repeated_text_counts_at_its_earliest_date():
    counts = corpus_keyphrases(["A kettle."] * 3 + ["A pump."], dates=[None, 2022, 2020, 2021])
    assert (counts.summary.periods, counts.summary.undated) == ({"2020": 1, "2021": 1}, 0)


def test_trends_need_dates():
    with pytest.raises(ValueError, match="no dates"):
        corpus_keyphrases(numbered(2)).rising()
    with pytest.raises(ValueError, match="None of the dates, such as 'soon'"):
        corpus_keyphrases(numbered(1), dates=["soon"]).rising()


def test_numbers_are_read_by_the_marks_that_their_field_uses():
    assert numbers_of(["4,5", "1.234", "1.234,5 €", "-2", 3.0]).tolist() == [
        4.5,
        1234,
        1234.5,
        -2,
        3,
    ]
    assert numbers_of(["4.0 out of 5 stars", "$1,234", "1e3", "3/5"]).tolist() == [4, 1234, 1000, 3]
    assert np.isnan(numbers_of([None, "good", "inf", "1-2"])).all()
    with pytest.raises(ValueError, match="decimal comma or a thousands separator"):
        numbers_of(["1,234", "12"])
