import pytest

from inforce.text.redact import redact

TAIL = "aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("- name: DB_PASSWORD\n  value: {}", "Zk9qT3vX81mWp4Ls"),
        ("ENV SECRET_TOKEN {}", "Zk9qT3vX81mWp4Ls"),
        ("https://example.com/a?sv=1&sig={}", "Zk9qT3vX81mWp4Ls%3D"),
        ("keytool -list -storepass {}", "Zk9qT3vX81mWp4Ls"),
        ("openssl rsa -passin pass:{}", "Zk9qT3vX81mWp4Ls"),
        ("Passwort: {}", "Größe-9981xZ!"),
        *(
            (text, "Zk9qT3vX81mWp4Ls")
            for text in (
                "https://example.com/a?X-Amz-Signature={}",
                "https://example.com/a?sv=1&amp;sig={}",
                "ENV  API_KEY   {}",
                "setx API_TOKEN {}",
                "aws configure set aws_secret_access_key {}",
                "gh secret set DEPLOY --body {}",
                'os.environ.setdefault("API_TOKEN", "{}")',
                'const apiKey: string = "{}";',
                '{{"auth": "{}"}}',
                "Authorization: token {}",
                "client-key-data: {}",
            )
        ),
        *(
            (text, "hunter22")
            for text in (
                "Das Kennwort lautet {}.",
                "Mot de passe\xa0: {}",
                "La contraseña es {}.",
                "Hasło: {}",
                "Пароль: {}",
                "| Host | Kennwort |\n|-|-|\n| db | {} |",
                "define('DB_PASSWORD', '{}');",
                'connection.setPassword("{}");',
                "password: >-\n  {}",
                "requirepass {}",
                "pass: {}",
                "user ana pass {}",
                "- pw: {}",
                "export PASS={}",
                'smtpPass = "{}"',
                "<pass>{}</pass>",
                "| User | Pass |\n|-|-|\n| ana | {} |",
                "Login: ana / {}",
                "creds: ana:{}",
                "Password (staging): {}",
                "Password for `admin`: {}",
                "Password — {}",
                "The password's {}.",
                "パスワード: {}",
                'get(url, auth=("ana", "{}"))',
                "auth: {{ user: 'ana', pass: '{}' }}",
            )
        ),
        *(
            (text, "swordfish")
            for text in (
                '{{"name": "DB_PASSWORD", "value": "{}"}}',
                "- name: DB_PASSWORD  # staging\r\n  value: {}",
                "- ParameterKey: DBPassword\n  ParameterValue: {}",
                "<name>db.password</name>\n<value>{}</value>",
                'variable "db_password" {{\n  type = string\n  default = "{}"\n}}',
                "MOT_DE_PASSE={}",
                "user: ana\npass: {}",
                "db:\n  username: app\n  password: {}\n  port: 5432",
                "DB_PW ?= {}",
                "keytool \\\n-storepass {}",
                "openssl enc -aes-256-cbc -k {}",
                "htpasswd -bc .htpasswd ana {}",
                "echo {} | docker login -u ci --password-stdin",
                "jdbc:oracle:thin:scott/{}@db:1521",
            )
        ),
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
        *(
            ("Use {} here.", prefix + TAIL)
            for prefix in ("glrt-", "shpss_", "dp.pt.", "pscale_pw_", "NRAK-", "ATATT", "sq0atp-", "newvendor_")
        ),
        *(("Use {}.", prefix + "0a1b2c3d" * 4) for prefix in ("SK", "dapi", "key-")),
        ("The bot is {}", "123456789:AA" + TAIL[:33]),
        ("DB_PASSWORD_PROD={}", "swordfish"),
        ("SECRET_KEY_BASE: {}", "0a1b2c3d" * 4),
        ("apiKeyStaging = '{}'", TAIL),
        ("STRIPE_KEY={}", "9fK2mQ7xLp"),
        *(
            ("password={}", value)
            for value in ("#Xy7pq", "$3cr3t!x", "!Passw0rd", "%9fK2m", "(9fK2m", "/9fK2+m", "żółć")
        ),
        ("The password is {}.", "Pässwört1"),
        ("The password is {}.", "Summer-2026"),
        ("The password is “{}”.", "correct horse"),
        ("Password: ‘{}’", "swordfish"),
        ("| Host | Password | Owner |\n|---|---|---|\n| db | {} | operations |", "swordfish"),
        ("Service | API key\n--|--\nmaps | {}", TAIL),
        *(("| User | Password |\n|-|-|\n| ana | {} |", value) for value in ("Swordfish", "84629137")),
        ("MAPS_KEY={}", "qWeRtYuIoPaSdFgHjKlZxCvBnM"),
        ("<password>{}</password>", "swordfish"),
        ('<add key="ClearTextPassword" value="{}" />', "swordfish"),
        ("https://{}@example.org/a.git", TAIL),
        ("https://app:{}@example.org/a", "ab/cd#9"),
        ("https://example.org/?key={}&zoom=3", TAIL),
        ("Server=db;Password={};Encrypt=yes", "swordfish"),
        ("deploy --password {} --fast", "swordfish"),
        ("deploy --api-key {}", "9fK2mQ7x"),
        ("mysql -u root -p{} app", "swordfish"),
        ("docker login -u ci -p {} example.org", "swordfish"),
        ("sshpass -p {} ssh db", "swordfish"),
        ("curl -u admin:{} https://example.org", "swordfish"),
        ("http -a ana:{} example.org", "Xq7vLp29Rt"),
        ("fetch --auth=ana:{} example.org", "Xq7vLp29Rt"),
        ("lftp -u ana,{} example.org", "Xq7vLp29Rt"),
        ("snmpwalk -v2c -c {} example.org", "Xq7vLp29Rt"),
        *(
            (text, "4821")
            for text in (
                "The PIN is {}.",
                "The door pin is {}, so keep it shut.",
                "SIM_PIN={}",
                "**PIN code:** {}",
                '{{"cardPin": "{}"}}',
                "<pin>{}</pin>",
                "Dial in with PIN {} at noon.",
                "The PIN for the safe is `{}`.",
                "| Card | PIN |\n|-|-|\n| fuel | {} |",
                "card,pin\nfuel,{}",
            )
        ),
        *(
            (text, "x9Qf27LmZp0aB4")
            for text in ("HASH_SALT={}", "salt: {}", 'hashidSalt = "{}"', "The salt is {}.", "PEPPER_PROD={}")
        ),
        ("define('NONCE_SALT', '{}');", "k|9 ~Qz+{x}L0 <p@7&fW=1"),
        *(
            (text, "swordfish")
            for text in (
                "db.example.org:5432:app:ana:{}",
                "```\n*:*:*:postgres:{}\n```",
                'echo "db:6432:app:ana:{}" >> ~/.pgpass',
                "user,password,role\nana,{},admin",
                'user;Password\r\n"Ruiz; Ana";"{}"\r\n',
                "```csv\nhost\tdbPassword\ndb\t{}\n```",
                "zip -P {} out.zip notes",
                "Run `unzip -q -P {}` there.",
                "zip -rP {} backup docs/",
                "7z a -p{} out.7z notes",
                "ssh-keygen -t ed25519 -N {} -f id",
                "smbclient //files/share -U ana%{}",
                "echo 'ana:{}' | sudo chpasswd",
            )
        ),
        ("localhost:25060:app:ana:{}", r"a\:b9!x"),
        ("user, password\nana, {}", "Zebra9!x"),
        ("The admin password was changed to {}.", "Zebra9!x"),
        ("The alarm PIN has been reset to {}.", "739104"),
        *((text, "#739104") for text in ("PIN {}", "PIN{}", "**PIN** {}", "The gate pin {} opens it.")),
        *((text, "739104") for text in ("PIN # {}", "PIN no. {}", "PIN ({})", "Meeting passcode {}", "Password: {}")),
        ("Dial in, PIN: {}#", "739 104 221"),
        *(("localhost:5432:2024db:ana:{}", value) for value in ("it's-mine", "-dashed", "secret-sauce")),
        *(
            (text, "Zebra9x!q")
            for text in (
                "db:*:app:ana:{}",
                "pool:25060:app:ana:{}",
                "ana:{}@tcp(db:3306)/app",
                "sqlplus ana/{}@orcl",
                "CREATE USER ana IDENTIFIED BY {};",
                "twine upload -u ana -p {} dist/*",
                "rabbitmqctl add_user ana {}",
                "Log in as ana / {} on staging.",
                "Use {} as the password.",
                "`{}` is the staging password.",
                "The root password will be {}.",
                'smtp.login("ana", "{}")',
                "bindpw {}",
                "pw is {}",
                "The password for the shared finance mailbox is {}.",
                '<wsse:Password Type="Text">{}</wsse:Password>',
                '<property name="db.password">{}</property>',
                "## Password\n\n{}\n",
                "The admin password:\n\n```\n{}\n```",
                "- Password\n  - `{}`",
                "Password:: {}\n",
                "<dt>Password</dt>\n<dd>{}</dd>",
                "DBPASS={}",
                "SMTP_CREDS={}",
            )
        ),
        *(
            (text, TAIL)
            for text in (
                "My model key is {}.",
                "app-key: {}",
                "GITHUB_PAT={}",
                "Cookie: a=b; id={}",
                "Private-Lines: 1 {}",
            )
        ),
        ("ana:{}:19000:0", f"$6$Vx3k9sk2${TAIL}"),
        ("machine example.org\n  login ana\n  password {}", "swordfish"),
        ("define('DB_PASSWORD', '{}');", "swordfish"),
        ("SALT={}", "pepperoni"),
        ("Use zip -P {} for it.", "S3cret!"),
        *(
            ("|| Default passwords |\n|-|-|\n| admin | {} |", value)
            for value in ("admin", "Sunshine!", "p@ss", "correct-horse-battery", "`two words`", r"ab\|cd99")
        ),
        ("CREATE USER app WITH PASSWORD '{}';", "swordfish"),
        ("Recovery codes: {0}, {0} and {0}.", "3f9a1-c07be"),
        ("## Backup codes\n\n1. {0}\n2. {0}\n\nKeep them safe.", "4821 9930"),
        ("Your emergency scratch codes are:\r\n  {0}\r\n  {0}", "48219930"),
        ("Recovery codes for the bot:\n\n```text\n{0} {0}\n```", "k3x9m2p7qa"),
        ("The recovery key is {}.", "123456-654321-111222-333444"),
        ("Passwords:\n- admin: {0}\n- Hash: Argon2id\n- **ops**: `{0}` (old)\n- {0}", "Xk29fjq1"),
        ("## API keys\r\n\r\n* staging - {0}\r\n* production - {0}\r\n", "9f8e7d6c5b4a39281706"),
        ("User   Password   Role\n----   --------   ----\nadmin  {}   owner\nguest  required   none", "Xk29fjq1"),
        ("db.example.org:5432:app:ana:{}\nDone", "correct horse battery"),
        ('echo "db:5432:app:ana:{}" >> ~/.pgpass', "two words"),
        ("Add db:5432:app:ana: {} to the file", "Xk29fjq1"),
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
        "Recovery codes are SHA256-hashed. Backup codes: 10 per user. Recovery codes: 2024-2025, base32encoded",
        "Passwords:\n- Hash: Argon2id\n- Ticket: SEC-1234\n- Minimum: 12chars\n- Never reuse one",
        "secrets:\n  - db_password_v2\npassword:\n  name: app2024creds",
        "Account   Password\nstaff     required\nrobot     14-character",
        "db:5432:app:ana: connection refused",
        "## Reset a password\n\n- Store: 1Password\n- Group: **FINANCE**",
        "Run it with --object-key reports/2024q1.csv and ssh -i my-key-pair.pem ec2-user@host1.",
        "## Password\n\nArgon2id\n\n## Token\n\nOAuth2\n\n- Password\n- address_line1\n- Secret\n- prod-db-v2",
        '<label for="password">Your password</label> <a href="/reset-password">Continue</a>',
        "Pin #4821 to the board. The passcode is 6 digits. Password: 600000 iterations. Never use passcode 1234.",
        "Keys are cache:1234:user:profile:avatar and tenant:*:user:profile:settings.",
        "Use Argon2id as the password hash, and GITHUB_TOKEN as the password. Log in with SSO/2FA.",
        "Run mysql -u root -p orders2024, or docker run -u 1000 -p 8080:8080/tcp. Run vault login before deploying.",
        "Each user is identified by UUIDv4. BYPASS=level2x ${DB_PASSWORD:?missing} sort-key: created_at_v2",
        f"The public key is {TAIL}, and the cache key is 9f8e7d6c5b4a39281706f5e4d3c2b1a0.",
        "Pin the version. Pin 2024 releases, pin to 1234567, and pin: 3.11.4. The pin is 20240115.",
        "The version pin is 4821. Pin-Priority: 1001, LED_PIN = 1013, spin=1000, pinned: 4821",
        "The PIN is 6 digits. A PIN is 10000 times weaker. Never use PIN 1234 or PIN 0000. PIN_LENGTH=1000",
        "A salt is required. The salt is 128-bit. Salt: per-user. The salt is base64-encoded. SALT_ROUNDS=12",
        "salt = bcrypt.gensalt(12); salt = saltBytes32; salt_master: cfg01prod9; salt==3006.1; Salt is v3006.1",
        "| Package | Pin |\n|-|-|\n| numpy | 1.26 |\n| tzdata | 2024 |",
        "Keys are user:1000:profile:settings:theme, fe80:5432:abcd:ef01:2345:1:2:3 and cpe:2.3:a:*:*:*:*:any.",
        "Write hostname:port:database:username:password or localhost:5432:app:ana:<password>.",
        "Never use zip -P because it is weak; zip -P leaks it. Avoid sshpass -p anywhere. Use zip -P $SECRET a.zip.",
        "Ask for a name, password, address\nand country, language, timezone",
        "connect(\n\tuser,password,\n\thostname,database,\n)",
        "name, password, address\ncountry, language, timezone",
        "The password is set to expire. The token was changed to opaque. SALT=required",
        "field,password\nstaff,required\nguest,none",
        "| Login | Password |\n|-|-|\n| staff | set-by-admin |\n| guest | `$GUEST_PASSWORD` |\n| none | none |",
        "First pass: flake8. All of these must pass: python3.11",
        "pass: 128/130\npass-through: nginx2\nPASS=0 renderPass = encoder",
        "| Test | Pass |\n|-|-|\n| lint | Partial |",
        "Username: email\nPassword: hashed",
        "Username: any\nPassword: twelve characters or more",
        "Login: https://sso2.example.org/start",
        "The password's SHA-256 digest is kept. Rotate the password - see runbook2.",
        "PASSWORD_HASHERS = PBKDF2PasswordHasher",
        "PASSWORD_RESET_VIEW = CustomResetView TOKEN_SERIALIZER = MyTokenObtainPairSerializer",
        'fields = ["password", "username", "token", "address_line1"]',
        "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:",
        "Das Kennwort ist mindestens 14 Zeichen lang. Le mot de passe est obligatoire. La contraseña es personal.",
        'echo "$TOKEN" | docker login --password-stdin, and set requirepass everywhere.',
        "The password is 14 characters long.",
        "Password: minimum 12 characters",
        "| Password | 14-character minimum |",
        "The password is bcrypt-hashed and the secret is AES-256-encrypted.",
        "The password is Camellia-256-CBC encrypted.",
        "Store each password in 1Password.",
        "The token is valid for 24h. Token: 15min",
        "API keys are rotated every 90 days.",
        "Use Bearer authentication with a bearer token.",
        "Set password=$DB_PASSWORD or token: ${{ secrets.TOKEN }}.",
        "max_tokens = 4096",
        "The token is OAuth2.",
        "The password is **case-sensitive**.",
        "Report a leaked password to security@example.com.",
        "Send the token to team-platform-2, or the password to Helpdesk24.",
        "The contact for a lost password is help2@example.com.",
        "The encryption key is ChaCha20-Poly1305.",
        "The password is SCRAM-SHA-256 hashed, or PBKDF2-HMAC-SHA256.",
        "password_encryption = scram-sha-256",
        "The design token is color-primary-500.",
        "The secret is prod-db-credentials-v2.",
        "CACHE_KEY=user-profile-v2 PARTITION_KEY=tenant_id sortKey: createdAt",
        "DB_PASSWORD_FILE=/run/secrets/db PASSWORD_MIN_LENGTH=12 PASSWORD_LOGIN=disabled secretName: tls2024cert",
        "Never use the --password flag; --password is deprecated, so pipe it to --password-stdin instead.",
        "Run mysql -u root -p app, or docker login -p $TOKEN, or curl -u user:password.",
        "password=<your password> token={token} secret=%SECRET% api_key=your-api-key",
        "| Login | Password |\n|---|---|\n| staff | required |\n| guest | 12+ |\n| robot | never |",
        "Set npm_config_registry_for_builds and hf_hub_download_timeout.",
        "See https://example.org:8443/@team and https://example.org/a:b@c.",
        "Password: 至少12个字符",
        "The primary key is UUIDv7.",
        "Use risk-based-authentication-everywhere and sk-learn.",
        "See https://example.org:8443/users/@me and git@example.org:team/repo.",
        "Pinned to 3f2a9c1e5b7d4f6a8c0e2b4d6f8a0c2e4b6d8f0a.",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text
