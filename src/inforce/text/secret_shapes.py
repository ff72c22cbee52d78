"""Secrets that can be told by their shape or their place, with no name beside them.

The kinds follow the rules of the gitleaks scanner.
"""

# What vendors put in front of a key. A random run of 16 or more characters must follow.
KEY_PREFIXES = """
    ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glcbt- gldt- glffct- glft- glimt- glagent- gloas- glptt- glrt- glsoat-
    GR1348941 ATATT ATCTT ATBB sgp_ npm_ pypi-AgE rubygems_ CLOJARS_ dckr_pat_ dckr_oat_ AKCp cmVmd CCIPAT_ bkua_ sqp_
    squ_ sqa_ sk- hf_ api_org_ gsk_ xai- pplx- r8_ nvapi- pcsk_ lsv2_ tvly- ABSK bedrock-api-key- LTAI AIza ya29.
    GOCSPX- dop_v1_ doo_v1_ dor_v1_ HRKU- fo1_ fm1a_ fm1r_ fm2_ nfp_ tk-us- sha256~ v1.0- tskey- pul- hvs. hvb. hvr.
    dp.pt. dp.st. dp.ct. dp.sa. ops_eyJ AGE-SECRET-KEY-1 pscale_tkn_ pscale_oauth_ pscale_pw_ sbp_ sb_secret_ pnu_ ico-
    glc_ glsa_ eyJrIjoi dt0c01. NRAK- NRII- NRJS- sntrys_ sntryu_ phx_ xoxa- xoxb- xoxe- xoxe.xoxb- xoxe.xoxp- xoxo-
    xoxp- xoxr- xoxs- xapp- SG. xkeysib- xsmtpsib- lin_api_ ntn_ figd_ PMAK- rdme_ p8e- fio-u- tfp_ CFPAT- s-s4t2
    pat-na1- pat-eu1- sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_ shpat_ shpca_ shppa_ shpss_ sq0atp-
    sq0csp- EAAA EAAC EAAM FLWSECK- FLWSECK_TEST- duffel_live_ duffel_test_ shippo_live_ shippo_test_ EZAK EZTK sm_aat_
    sm_pat_ sm_sat_ amzn.mws. access_token$production$
""".split()  # noqa: SIM905
SHORTEST_KEY = 19
KEY_BODY = r"[A-Za-z0-9_+/=.-]{16,}(?<!\.)"

_ARGUMENT = r"""(?:'[^'\n]{1,200}'|"[^"\n]{1,200}"|[^\s'"`]{3,200})"""
_OTHER_ARGUMENTS = r"[^\n`|;]{0,200}?"
_NO_VARIABLE = r"""(?!['"]?(?:\$[{(A-Z]|[<{\[%-]|\*\*\*|(?i:your|pass(?:word)?|pwd|token|secret)\b))"""
# "Never use sshpass -p because ..." names a flag and gives it nothing.
_NO_PROSE = (
    r"(?!(?:and|are|but|for|with(?:out)?|when|because|since|unless|instead|which|that|was|will|can|must|should"
    r"|flag|option|switch|any(?:where|more))[.,;:]?(?!\S))"
)
# A plain word is an archive's password only if a file or a flag follows it, or nothing.
_ARCHIVE_PASSWORD = (
    rf"""{_NO_VARIABLE}{_NO_PROSE}(?![a-z]+(?:[.,;:](?!\S)| (?!(?:[\w-]+ )?\S*?(?:\w\.\w|/)|-))){_ARGUMENT}"""
)

# Where only its place hints at a password, it must look like one: both cases, and a digit or a sign.
_MIXED = (
    rf"""{_NO_VARIABLE}(?=[^\s'"`]{{0,99}}[A-Z])(?=[^\s'"`]{{0,99}}[a-z])(?=[^\s'"`]{{0,99}}[\d!#$%&*])"""
    r"""[^\s'"`/]{8,99}(?<![.,;])(?=[.,;]?(?![^\s'"`]))"""
)

# host:port:database:user:password. Cache keys look the same, so the host or the port must be a database's,
# or else the last field must mix letters and digits. Where the entry fills its line or its quotes, it may hold spaces.
PGPASS_LINE = r"""(?xm) (?<![^\s'"`>]) (?P<keep> (?P<alone> ^[ \t]*+ | (?<=['"`]) )?
    (?: (?P<database> (?:\*|localhost|[\w-]++(?:\.[\w-]++)++) : (?:\*|\d{4,5}) | (?:[\w/-]|\\:)++ : \d?[56]43\d )
      | [\w/-]++ : (?:\*|\d{4,5}) )
    (?: : (?:\*|\d*+[A-Za-z_][\w.@$-]*+) ){2} : (?:\ (?=\S{0,99}\d)(?=\S{0,99}[A-Za-z])(?=\S{6}))? )
    (?(database) | (?=\S{0,99}\d) (?=\S{0,99}[G-Zg-z]) (?=\S{8}) )
    (?! \$[{(A-Z] | [<{\[] | \*\*\* | (?i:your|password\b) )
    (?:\\.|'(?=\w)|[^\s:'"`\\]){3,200}+ (?!:)
    (?(alone) (?: (?:\ [^\s:'"`\#][^\s:'"`]{0,99}+){1,5}+ (?<![.,]) (?=['"`]|\ *\r?$) )? )"""

PRIVATE_KEY = r"""(?x) -----BEGIN[A-Z\d\ ]{0,20}PRIVATE\ KEY(?:\ BLOCK)?-----
    (?: (?:(?!-----)[\s\S])*+ -----END[A-Z\d\ ]{0,40}-----
      | (?:(?:\s|\\n)*+[A-Za-z0-9+/=]{16,}+)*+ )            # a key pasted without its last line"""

# Lower-case cues, then the pattern. Whatever it matches after the optional group `keep` is a secret.
SHAPES = (
    (("akia", "asia", "abia", "acca", "a3t"), r"\b(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z0-9])[A-Z0-9]{16}\b"),
    (("inforce_",), r"\binforce_[0-9a-f]{32}_[0-9a-f]{48}"),
    (("eyj",), r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*"),
    (("$1$", "$2", "$5$", "$6$", "$y$", "$apr1$", "$argon2"), r"\$(?:[156y]|2[aby]|apr1|argon2\w+)\$[\w./+$=,]{28,}"),
    (("private-lines:",), r"(?P<keep>Private-Lines: \d+\s+)(?:\s*+[A-Za-z0-9+/=]{16,}+)+"),  # PuTTY
    # Keys in URLs.
    (
        ("hooks.", "/api/webhooks/", "webhook.office.com"),
        r"(?P<keep>hooks\.(?:slack|zapier)\.com/\w{1,20}/|/api/webhooks/|webhook\.office\.com/\w{1,20}/)[\w/@-]{20,}",
    ),
    (
        ("@",),
        r"(?P<keep>://[^\s:/@]{0,100}:)(?!\$[{(A-Z]|[<{\[]|\d+[/?#])[^\s/]{1,200}(?:/[^\s/@]{1,99})?(?=@[\w\[])",
    ),
    (("@",), r"(?P<keep>https?://)(?=[\w-]{0,99}\d)[\w-]{20,200}(?=@\w|:\[redacted\]@|:@)"),
    (("sig=", "signature=", "code="), r"(?P<keep>[?&;](?i:sig|code|(?:x-\w+-)?signature)=)[\w%+/=-]{24,}"),
    (("sig=", "signature="), r"(?P<keep>[?&;](?i:sig|(?:x-\w+-)?signature)=)(?=[A-Za-z]*\d)[\w%+/=-]{16,}"),
    (("jdbc:oracle:", "sqlplus"), rf"(?P<keep>(?:jdbc:oracle:\w+:|sqlplus )\w+/){_NO_VARIABLE}[^\s@]+(?=@)"),
    (("@tcp(",), rf"(?P<keep>\w:){_NO_VARIABLE}[^\s:]{{1,200}}(?=@tcp\()"),
    # Keys in headers.
    (("bearer ",), r"(?P<keep>\b[Bb]earer )(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{12,}(?<!\.)=*"),
    (("authorization",), r"(?P<keep>(?i:authorization\W{1,4}Basic) )(?![a-z]+\b)[A-Za-z0-9+/]{8,}=*"),
    (("authorization",), r"(?P<keep>(?i:authorization\W{1,4}(?:token|apikey)) )(?=[A-Za-z]*\d)[\w+/=-]{12,}"),
    (("cookie:",), r"(?P<keep>(?i:cookie): ?(?:[^\s;]{1,60}; ){0,9}?[\w.-]{1,40}=)[\w%+/=.-]{16,}"),
    # Commands whose flag for a password is one letter.
    (
        ("curl",),
        rf"""(?P<keep>\bcurl\b[^\n]{{0,500}}? (?:-u ?|--user[ =])['"]?[^\s:'"]{{0,99}}:){_NO_VARIABLE}[^\s'"`]+""",
    ),
    (
        ("mysql", "mariadb"),
        rf"(?P<keep>\b(?:mysql|mariadb)[\w-]*+ (?:{_OTHER_ARGUMENTS} )?-p){_NO_VARIABLE}{_ARGUMENT}",
    ),
    (
        ("sshpass", " login", "mongo", "redis-cli", "sqlcmd", "ldap"),
        r"(?P<keep>\b(?:sshpass -p|(?:(?:docker|podman|oc|az|cf|registry) login|mongo(?:sh|dump|restore)?\b)"
        rf"{_OTHER_ARGUMENTS} -p|redis-cli{_OTHER_ARGUMENTS} -a|sqlcmd{_OTHER_ARGUMENTS} -P"
        rf"|ldap[a-z]+{_OTHER_ARGUMENTS} -w) ){_NO_VARIABLE}{_NO_PROSE}{_ARGUMENT}",
    ),
    (("zip ",), rf"(?P<keep>\b(?:un)?zip (?:{_OTHER_ARGUMENTS} )?-[a-z\d]{{0,4}}P ){_ARCHIVE_PASSWORD}"),
    (
        ("7z", "rar "),
        rf"(?P<keep>\b(?:7z[arz]?|(?:un)?rar) [aelxtu] (?:{_OTHER_ARGUMENTS} )?-h?p){_NO_VARIABLE}{_ARGUMENT}",
    ),
    (
        ("ssh-keygen", "-keychain"),
        rf"(?P<keep>\b(?:ssh-keygen{_OTHER_ARGUMENTS} -N|(?:create|unlock)-keychain -p) )"
        rf"{_NO_VARIABLE}{_NO_PROSE}{_ARGUMENT}",
    ),
    (("smbclient",), rf"""(?P<keep>\bsmbclient{_OTHER_ARGUMENTS} -U ?['"]?[\w.\\/-]+%){_NO_VARIABLE}[^\s'"`]+"""),
    (("chpasswd",), rf"""(?P<keep>\becho ['"]?[\w.-]+:){_NO_VARIABLE}[^\s'"`]+(?=['"]? ?\| ?(?:sudo )?chpasswd)"""),
    (
        ("storepass", "keypass", "pass:"),
        rf"(?P<keep>(?<!\S)-(?:(?:src|dest)?(?:store|key)pass |pass(?:in|out|word)? pass:)){_NO_VARIABLE}{_ARGUMENT}",
    ),
    (
        ("openssl enc", "gh secret", "securestring", "htpasswd"),
        rf"(?P<keep>\b(?:openssl enc{_OTHER_ARGUMENTS} -k|gh secret set{_OTHER_ARGUMENTS} (?:--body|-b)"
        r"|ConvertTo-SecureString(?: -String)?(?= ['\"])|htpasswd -[Bc]*b[Bc]* [\w./-]+ [\w.-]+) )"
        rf"{_NO_VARIABLE}{_ARGUMENT}",
    ),
    (("--password-stdin",), rf"(?P<keep>\becho (?:-n )?){_NO_VARIABLE}{_ARGUMENT}(?= ?\|[^\n|]*--password-stdin)"),
    (("-u ", "-user "), rf"""(?P<keep> -(?:[uU]|-?user) \S{{1,99}} -[pP] ['"]?){_MIXED}"""),
    (
        ("--auth", "-user", "http -a", "https -a", "lftp"),
        r"""(?P<keep>(?: --(?:auth|(?:proxy|ftp)-user)[ =]|\bhttps? -a |\blftp -u )['"]?[\w.@-]{1,99}[:,])""" + _MIXED,
    ),
    (("snmp",), rf"""(?P<keep>\bsnmp[a-z]+{_OTHER_ARGUMENTS} -[cAX] ['"]?){_MIXED}"""),
    (
        ("vault login", "rabbitmqctl", "net user"),
        rf"""(?P<keep>\b(?:vault login|(?:rabbitmqctl \w+|net user) \S{{1,99}}) ['"]?){_MIXED}""",
    ),
    # A password that follows a user's name, or comes before the word for it.
    (("password ",), rf"(?P<keep>\bmachine \S+\s+login \S+\s+password ){_NO_VARIABLE}{_NO_PROSE}{_ARGUMENT}"),
    (
        ("log in ", "login ", "sign in "),
        rf"(?P<keep>\b(?i:log ?in|sign in) (?:as|with|using) `?[\w.@-]{{1,60}}(?:`? / `?|:)){_MIXED}",
    ),
    (
        ("the password", " password.", " password,", " password for"),
        rf"""(?<![^\s'"`]){_MIXED}(?=['"`]? (?:as|is) the (?:[\w-]+ ){{0,2}}password(?:[.,](?!\w)| for |$))""",
    ),
    # Settings whose name does not say "password".
    (("requirepass", "masterauth"), rf"(?P<keep>\b(?:requirepass|masterauth) )(?=\S*\d){_NO_VARIABLE}{_ARGUMENT}"),
    (("client-key-data",), r"(?P<keep>client-key-data: )[A-Za-z0-9+/=]{16,}"),
    (
        ("login:", "creds:", "credentials:"),
        r"(?P<keep>\b(?i:login|creds|credentials):\** `?[\w.@-]{1,60}(?:`? / `?|:))"
        rf"(?=[^\s/]*\d)(?=[^\s/]*[A-Za-z]){_NO_VARIABLE}[^\s/`]{{8,200}}(?<![.,])(?=`?[.,]?(?!\S))",
    ),
    (
        ("auth=(", "basicauth(", ".login(", "credential("),
        r"""(?P<keep>(?:\bauth=|BasicAuth|\.login|Credential)\(['"][^\s'"]{1,99}['"], ?['"])(?=[^\s'"]*\d)"""
        rf"""{_NO_VARIABLE}[^\s'"]{{6,200}}(?=['"])""",
    ),
    (("identified ",), rf"(?P<keep>(?i:identified (?:with \w+ )?by) '){_NO_VARIABLE}[^'\n]{{1,200}}(?=')"),
    (("identified ",), rf"""(?P<keep>(?i:(?:create|alter) user \S+ identified by) "?){_NO_VARIABLE}[^\s;'"`]+"""),
    (
        ("key is ", "key: ", "key = ", "unseal key"),
        r"(?P<keep>(?i:(?<!public.)\bkey(?: \d)?(?: is|:| =)) `?)"
        r"(?=(?:[A-Za-z+/]*+\d+[A-Za-z]){3})(?=\S*[A-Z])(?=\S*[a-z])[A-Za-z0-9+/]{20,}+=*(?![\w-]|\.\w)",
    ),
)

# Keys whose prefix is too short to be a cue.
OTHER_KEY = r"""(?x) (?<![\w/.=-]) (?:
      (?: SK | dapi | key- | pat[A-Za-z0-9]{14}\. ) [0-9a-f]{32,} (?:-\d)?        # Twilio, Databricks and others
    | [0-9a-f]{32}-us\d\d?                                                        # Mailchimp
    | API-[A-Z0-9]{26,} | s\.(?=[A-Za-z]*\d)[A-Za-z0-9]{24}                       # Octopus, Vault
    | A3-[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}){4,5}                                      # 1Password
    | [\w~.]{3}\dQ~[\w~.-]{31,34}                                                 # Microsoft Entra
    | [A-Za-z0-9]{14}\.atlasv1\.[\w=-]{60,}                                       # Terraform Cloud
    | [ps]at\.[\w-]{22}\.[A-Za-z0-9]{24}\.[A-Za-z0-9]{20}                         # Harness
    | \d{8,10}:AA[\w-]{33}                                                        # Telegram
    | [MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}                                     # Discord
    | sk\.eyJ[\w-]{20,}\.[\w-]{20,}                                               # Mapbox
    | (?!pk_) [a-z][a-z\d]{1,11} (?:_[a-z]{2,8})? _                               # a vendor that is on no list
      (?=[A-Za-z]*+\d[A-Za-z]*+\d[A-Za-z]*+\d) (?=[a-z\d]*+[A-Z]) (?=[A-Z\d]*+[a-z]) [A-Za-z0-9]{30,}
    ) (?![\w-])"""
