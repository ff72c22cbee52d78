import pytest

from inforce.text.redact import redact

TAIL = "aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        *(
            ("Use {} here.", prefix + TAIL)
            for prefix in ("ghp_", "sk-ant-api03-", "sk-", "xoxb-", "AIza", "glpat-", "sk_live_")
        ),
        ("The id is {}.", "AKIA" + "ABCDEFGH12345678"),
        ("Join with {}.", f"inforce_{'a1' * 16}_{'b2' * 24}"),
        ("Send {}", f"eyJ{TAIL}.{TAIL}.{TAIL}"),
        ("Authorization: Bearer {}", TAIL),
        ("postgres://app:{}@db.example.org/app", "p@ss"),
        ("aws_secret_access_key = {}", "wJalr/K7MDENG/bPxRfiCYzzzzzzzKEY"),
        ("export DB_PASSWORD={}", "swordfish"),
        ("DB_PASS: {}", "swordfish"),
        ('{{"password": "{}"}}', "correct horse"),
        ("**Password:** {}", "hunter2"),
        ("| Wi-Fi password | {} |", "Guest2026!"),
        ("The password for the staging database is {}.", "Tr0ub4dor&3"),
        ("Set the admin password to {} today.", "S3cretPass"),
        ("The API key is `{}`.", TAIL),
        ("Use api key {} for billing.", TAIL),
        ("https://example.org/?token={}", TAIL),
        ("mysql --password={} app", "swordfish"),
    ],
)
def test_secret_goes_and_the_rest_stays(text, secret):
    assert redact(text.format(secret)) == text.format("[redacted]")
    assert redact(text.format("[redacted]")) == text.format("[redacted]")


@pytest.mark.parametrize("ending", ["\n-----END RSA PRIVATE KEY-----", ""])
def test_private_key_goes_and_line_numbers_hold(ending):
    text = f"Key:\n-----BEGIN RSA PRIVATE KEY-----\n{TAIL}\n{TAIL}{ending}\nDone."
    assert redact(text).split() == ["Key:", "[redacted]", "Done."]
    assert redact(text).count("\n") == text.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "Passwords must be 14 characters.",
        "The password is 14 characters long.",
        "Password: minimum 12 characters",
        "| Password | 14-character minimum |",
        "The password is bcrypt-hashed and the secret is AES-256-encrypted.",
        "Store each password in 1Password.",
        "The token is valid for 24h. Token: 15min",
        "API keys are rotated every 90 days.",
        "Use Bearer authentication with a bearer token.",
        "Set password=$DB_PASSWORD or token: ${{ secrets.TOKEN }}.",
        "max_tokens = 4096",
        "The token is OAuth2.",
        "The primary key is UUIDv7.",
        "Use risk-based-authentication-everywhere and sk-learn.",
        "See https://example.org:8443/users/@me and git@example.org:team/repo.",
        "Pinned to 3f2a9c1e5b7d4f6a8c0e2b4d6f8a0c2e4b6d8f0a.",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text
