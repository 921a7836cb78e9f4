from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from service.operations.times import read_time
from tenants.errors import Invalid

SHANGHAI = ZoneInfo("Asia/Shanghai")


@pytest.mark.parametrize(
    "written",
    [
        "2023-05-08T05:56:00Z",
        "2023-05-08T13:56:00+08:00",
        "2023-05-08T13:56:00 08:00",
        " 2023-05-08 13:56:00.000 ",
        "2023/05/08 13:56",
        "2023/05/08 (Mon) 13:56",
        "1:56 pm on 8 May, 2023",
        "May 8th, 2023 at 1:56 PM",
        "Mon, 08 May 2023 05:56:00 GMT",
        "8 May 2023 01:56 EDT",
        "Mon May 08 2023 13:56:00 GMT+0800 (China Standard Time)",
        "2023年5月8日 13:56",
        "1683525360",
        1683525360,
        1683525360000,
        20230508135600,
        202305081356,
    ],
)
def test_one_moment_as_people_write_it(written):
    assert read_time(written, SHANGHAI, "at") == datetime(2023, 5, 8, 5, 56, tzinfo=UTC)


@pytest.mark.parametrize(
    "written",
    ["2024-03-15", "March-15-2024", "15/03/2024", "03/15/2024", "15.3.2024", "20240315", 20240315, 20240315.0],
)
def test_a_bare_date_is_its_midnight_in_the_zone(written):
    assert read_time(written, SHANGHAI, "at") == datetime(2024, 3, 14, 16, tzinfo=UTC)


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("01/02/2024", "day or the month first"),
        ("8 May", "lacks the year"),
        ("13:56", "lacks the year"),
        ("8 May 2023 10:00 CST", "several meanings"),
        ("yesterday", "not a time"),
        ("2023-02-30", "not a time"),
        ("", "not a time"),
        (20241345, "not a time"),
        (2024, "lacks the month"),
        (202403, "lacks the month"),
        (1e300, "not a time"),
        ("0001-01-01", "not a time"),
    ],
)
def test_what_is_unclear_is_refused(written, reason):
    with pytest.raises(Invalid, match=f"`at` .*{reason}"):
        read_time(written, SHANGHAI, "at")


def test_a_time_with_no_zone_is_the_tenants(server):
    ana = server.tenant(settings={"timezone": "Asia/Shanghai"}).client("ana")
    assert ana.remember(content="x", created_at="2023-05-08 00:30")["created_at"] == "2023-05-07T16:30:00Z"
    assert ana.contents(after="2023-05-08", before="2023-05-09") == ["x"]
