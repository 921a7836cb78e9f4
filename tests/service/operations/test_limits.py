"""Limits follow from a field's type, so they hold for an operation that has not been written yet."""

from typing import Annotated

import pytest

from service.operations.arguments import Arguments, DocumentText, Limit, Metadata, Name, QueryText, Text
from service.operations.limits import MESSAGE_COUNT, up_to
from service.operations.validation import parse_arguments
from service.settings import Settings
from tenants.errors import Invalid

SETTINGS = Settings(max_message_chars=20, max_query_chars=10, max_messages=2, max_limit=5, max_metadata_bytes=30)


class Part(Arguments, kw_only=True):
    remark: Text


class New(Arguments, kw_only=True):
    remark: Text | None = None
    unmarked: str | None = None
    wanted: QueryText | None = None
    most: Limit = 1
    extras: Metadata | None = None
    parts: Annotated[list[Part], up_to(MESSAGE_COUNT)] | None = None
    whole_file: DocumentText | None = None
    query: Name | None = None


@pytest.mark.parametrize(
    ("within", "over", "said"),
    [
        ({"remark": "x" * 20}, {"remark": "x" * 21}, "`remark` is over the limit of 20 characters"),
        ({"unmarked": "x" * 10_000}, {"unmarked": "x" * 10_001}, "`unmarked` is over the limit of 10000 characters"),
        ({"wanted": "x" * 10}, {"wanted": "x" * 11}, "`wanted` is over the limit of 10 characters"),
        ({"most": 5}, {"most": 6}, "`most` is over the limit of 5 results"),
        ({"extras": {"a": "x" * 22}}, {"extras": {"a": "x" * 23}}, "`extras` is over the limit of 30 bytes"),
        ({"parts": [{"remark": "x"}] * 2}, {"parts": [{"remark": "x"}] * 3}, "`parts` is over the limit of 2 messages"),
        ({"parts": [{"remark": "x" * 20}]}, {"parts": [{"remark": "x" * 21}]}, "`parts[0].remark` is over the limit"),
    ],
)
def test_a_field_under_any_name_has_its_types_limit(within, over, said):
    assert parse_arguments(within, New, SETTINGS) != New()
    with pytest.raises(Invalid) as refusal:
        parse_arguments(over, New, SETTINGS)
    assert refusal.value.code == "limit_exceeded"
    assert said in refusal.value.detail


def test_a_name_alone_brings_no_limit():
    long = "x" * 100
    assert parse_arguments({"query": long, "whole_file": long}, New, SETTINGS) == New(query=long, whole_file=long)


def test_prose_is_mended_and_any_other_string_is_refused():
    assert parse_arguments({"remark": "a\x00", "wanted": "b\ud800"}, New, SETTINGS) == New(
        remark="a\ufffd", wanted="b\ufffd"
    )
    with pytest.raises(Invalid, match="`unmarked` holds a NUL"):
        parse_arguments({"unmarked": "a\x00"}, New, SETTINGS)
