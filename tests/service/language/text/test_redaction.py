import pytest

from service.language.text.redaction import Redactor

ALL = ("secrets", "cards", "emails", "phones")
# Put together here, so that no scanner takes this file for a leak.
RANDOM = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL"
PRIVATE = "PRIVATE " + "KEY-----"
FOUND = {
    "secrets": [
        *(prefix + RANDOM for prefix in ("sk-", "sk-ant-api03-", "sk_live_", "ghp_", "glpat-", "xoxb-", "hf_", "mh_")),
        "AKIA" + RANDOM[:16].upper(),
        "AIza" + RANDOM + "abc",
        f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}",
        f"-----BEGIN RSA {PRIVATE}\nProc-Type: 4,ENCRYPTED\n\n{RANDOM}\n{RANDOM}==\n-----END RSA {PRIVATE}",
        f"-----BEGIN {PRIVATE}\\n{RANDOM}\\n{RANDOM}",
    ],
    "cards": [
        "4111111111111111",
        "4111 1111 1111 1111",
        "5555-5555-5555-4444",
        "3782 822463 10005",
        "4111\u00a01111\u00a01111\u00a01111",
        "\uff14" + "\uff11" * 15,
    ],
    "emails": ["ana.silva+memo@mail.example.co.uk", "o'brien@example.ie", "zoë@exämple.de"],
    "phones": [
        "+1 (202) 555-0143",
        "+44 (0)20 7946 0958",
        "+351912345678",
        "(202) 555-0143",
        "202.555.0143",
        "020 7946 0958",
        "06.12.34.56.78",
    ],
}


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in FOUND.items() for text in texts])
def test_it_is_found_wherever_it_stands_and_only_if_asked_for(kind, text):
    for around in ("{}", "It is {}.", "'{}', she said", "a,{},b", "是{}请"):
        assert Redactor(ALL).text(around.format(text)) == around.format("[redacted]")
    assert Redactor({*ALL} - {kind, "phones"}).text(text) == text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("In 2024 4111 1111 1111 1111 12/28", "In 2024 [redacted] 12/28"),
        (f"Authorization: Bearer {RANDOM}", "Authorization: Bearer [redacted]"),
        (f'{{"api_key": "{RANDOM}"}}', '{"api_key": "[redacted]"}'),
        ("postgresql://app:s3cret@db/main", "postgresql://app:[redacted]@db/main"),
    ],
)
def test_what_is_around_it_stays(text, left):
    assert Redactor(ALL).text(text) == left == Redactor(ALL).text(left)


@pytest.mark.parametrize(
    "text",
    [
        "4111 1111 1111 1112",
        "Pi is 3.4111111111111111, at 1767225600003.",
        "On 2026-03-15 14:30, 01-02-2026 14:30 and 01.02.2026.",
        "0b5f4111-1111-4111-8111-011111111111",
        "sk-learn-is-a-library-for-python, a risk-based-approach-for-2026",
        "The token: something-we-talked-about",
        "Version 10.2.345, 192.168.100.200, ISBN 978-0-306-40615-7, 1 200 000 euros, +15%",
        "@ana wrote to react@18.2.0",
    ],
)
def test_ordinary_text_is_left(text):
    assert Redactor(ALL).text(text) == text
