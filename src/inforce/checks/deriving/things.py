"""What kind of thing a rule names: a command, a dependency or a name in code."""

import re
from dataclasses import replace

from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.places import as_glob, is_path
from inforce.core.checks import CheckKind
from inforce.text.quantities.units import words_in

# Tools that do one job, so that "only pnpm" rules out the others.
RIVALS = (("npm", "yarn", "pnpm", "bun"), ("pip", "poetry", "pipenv", "uv", "pdm"), ("mvn", "gradle"))
_PROGRAM_OF = {"maven": "mvn"}
PROGRAMS = words_in(
    """npm npx yarn pnpm pnpx bun bunx deno node pip pip3 pipx poetry pipenv uv uvx pdm conda hatch tox python python3
    virtualenv git gh svn docker docker-compose podman kubectl helm kustomize terraform tofu terragrunt pulumi
    cdk ansible aws gcloud az make cmake just bazel cargo rustup go gofmt mvn gradle gradlew sbt bundle gem rake
    rails dotnet composer brew apt apt-get sudo rm chmod chown curl wget ssh scp rsync sed awk grep find cat
    kill killall pkill psql mysql prisma alembic flyctl heroku vercel firebase supabase black isort flake8
    pylint ruff mypy pyright yapf autopep8 eslint prettier biome tslint tsc ts-node pytest nosetests jest vitest
    mocha lerna nvm pyenv twine redis-cli mongosh sqlite3 flyway liquibase dbt serverless sam fly wrangler
    netlify ansible-playbook vagrant packer nix pod xcodebuild fastlane flutter swift mix rspec rubocop
    standardrb golangci-lint golint dep glide easy_install rye mamba turbo nx grunt gulp bower dd mkfs systemctl
    crontab django-admin tsx nodemon ng expo eas"""
)
_ALSO_PACKAGES = words_in(
    """black isort flake8 pylint ruff mypy pyright yapf autopep8 eslint prettier biome tslint ts-node pytest jest
    vitest mocha lerna prisma alembic rspec rubocop"""
)
LIBRARIES = words_in(
    """requests httpx aiohttp urllib urllib2 urllib3 pandas polars numpy scipy pickle marshal flask django fastapi
    sqlalchemy peewee pydantic attrs marshmallow unittest nose mock pytz arrow pendulum dateutil argparse
    optparse click typer loguru structlog six simplejson ujson orjson pyyaml psycopg2 psycopg asyncpg celery
    boto boto3 tensorflow torch pytorch keras matplotlib selenium beautifulsoup pycrypto distutils setuptools
    langchain gevent pymongo lodash underscore ramda moment dayjs luxon date-fns axios superagent got request
    node-fetch jquery express fastify koa redux mobx zustand recoil react vue angular svelte enzyme sinon chai
    cypress playwright puppeteer webpack vite styled-components emotion bootstrap tailwind zod yup joi formik
    sequelize typeorm mongoose knex drizzle winston pino bluebird rxjs uuid classnames logrus zap zerolog
    testify gomock gin echo gorm sqlx viper cobra ioutil ginkgo anyhow thiserror failure chrono tokio async-std
    openssl rustls reqwest hyper diesel serde lazy_static once_cell structopt clap lombok guava gson jackson
    log4j logback junit mockito powermock hamcrest assertj joda joda-time hibernate rxjava dagger koin okhttp
    retrofit httparty faraday rest-client rspec minitest sidekiq resque devise nokogiri pry byebug paperclip
    carrierwave moshi kotlinx-serialization fastjson mockk timber butterknife volley glide picasso immutable
    core-js left-pad crypto-js bcryptjs node-sass sass prop-types react-router redux-saga redux-thunk swr apollo
    mui antd chakra nanoid chalk commander yargs dotenv jasmine karma protractor nock msw preact lit gorilla mux
    chi fiber pq pgx ent mapstructure env_logger tracing actix actix-web axum warp rocket ureq native-tls ring
    parking_lot eyre error-chain rand tqdm rich nose2 freezegun responses pathlib2 mypy-extensions
    dataclasses-json jsonschema lxml xlrd openpyxl scrapy tornado sanic bottle redis kafka-python pycryptodome
    passlib python-jose pyjwt factory_girl factory_bot timecop webmock cancancan pundit delayed_job kaminari
    will_paginate haml slim coffeescript therubyracer sprockets webpacker unicorn puma"""
)
_FUNCTIONS = words_in("eval exec print println printf puts alert panic exit fetch sleep strcpy sprintf gets breakpoint")
_METHODS = frozenset({"unwrap", "expect", "then", "only", "skip", "raw", "extra"})
_KEYWORDS = frozenset({"any", "var", "unsafe", "goto", "debugger", "enum", "global", "assert", "lateinit"})
# Known names that are also everyday words, and so need a verb such as "use" before them.
_EVERYDAY = words_in(
    """go make just find cat kill black bundle gem request got mock click failure echo arrow express six moment react
    fly mix pod swift dep ring rich responses immutable then only skip raw extra expect exit sleep any assert
    enum global print alert fetch unsafe"""
)
_MACROS = ("println", "eprintln", "dbg", "todo", "unimplemented")
_KEYWORDS_OF_CODE = ("as", "new", "import", "export", "from", "select", "with", "return", "except", "is", "not", "use")
_HOSTS = ("github.com/", "golang.org/", "gopkg.in/", "go.uber.org/", "gitlab.com/", "@")
# What people call a command when they do not spell it out.
IDIOMS = (
    (r"force[- ]push(?:es|ing)?", "git push --force"),
    (r"amend (?:a |any )?commits?", "git commit --amend"),
    (r"(?:skip|bypass) (?:the )?(?:git |pre-commit |commit )?hooks", "--no-verify"),
    (r"hard[- ]reset", "git reset --hard"),
)

RUN, IMPORT, CALL, USE, EDIT, CREATE = "run", "install", "call", "use", "edit", "create"


def drafts_for(name: str, verb: str, *, is_code: bool, is_construct: bool = False) -> list[Draft]:
    """``verb`` says what may not be done with the thing, as far as the sentence tells.

    ``is_construct`` is for one that the sentence calls a type, a tag, a trigger or the like.
    """
    name = name.strip().removeprefix("$ ")
    lower, words = name.lower(), name.split()
    if re.fullmatch(r"(?:[A-Z]{2,} )+(?:[A-Z]{2,}|\*)|TRUNCATE|as any|:latest", name):
        return [Draft(CheckKind.CALL, name)]
    is_a_command_line = (
        bool(re.fullmatch(r"[a-z./][\w./-]*(?: [\w./:=@+*<>-]+)+", name)) and words[0] not in _KEYWORDS_OF_CODE
    )
    if not words or (
        not is_code and len(words) > 1 and not is_command(name) and not re.search(" -|^[a-z]+-[a-z]+ |:", name)
    ):
        return []
    program = _PROGRAM_OF.get(lower, lower)
    if len(words) == 1 and program in PROGRAMS and verb != CALL:
        both = [Draft(CheckKind.COMMAND, program), Draft(CheckKind.DEPENDENCY, program)]
        return both[1:] if verb == IMPORT else both if program in _ALSO_PACKAGES and verb == USE else both[:1]
    if is_command(name) or (verb == RUN and (is_code or "/" in name) and re.fullmatch(r"[\w./][\w./:=@ -]*", name)):
        return _command(name)
    if is_a_command_line and "=" not in words:
        return [replace(draft, is_guess=True) for draft in _command(name)]
    if is_construct and re.fullmatch(r"[a-z]+(?:-[a-z]+)+", name):
        return [Draft(CheckKind.CALL, name, is_guess=True)]
    if imported := re.fullmatch(r"import ([\w.]+)", name):
        return [Draft(CheckKind.DEPENDENCY, imported[1])]
    return (
        _dependency(name, verb, is_code=is_code)
        or _name_in_code(name, verb, is_code=is_code)
        or _guess(name, verb, is_code)
    )


def is_command(text: str) -> bool:
    first, *rest = text.split() or [""]
    is_program = first in PROGRAMS or first.startswith("./")
    return bool(re.fullmatch(r"--[a-z][\w=-]+", first)) or (
        is_program and bool(rest) and "(" not in text and rest[0] != "="
    )


def is_everyday_word(name: str) -> bool:
    return name.partition(" ")[0].lower() in _EVERYDAY


def is_known(name: str) -> bool:
    lower = name.lower().removesuffix(".js")
    return lower in PROGRAMS or lower in LIBRARIES or lower in _PROGRAM_OF


def _command(text: str) -> list[Draft]:
    words = [word for word in text.split() if not re.fullmatch(r"<.*>|\.\.\.|…|\[.*\]|\*", word)]
    is_any_flag = (
        len(words) == 1 and words[0].startswith("-") and words[0] != "--no-verify"
    )  # other programs may have it too
    return (
        []
        if re.search(r"&&|;|>", " ".join(words))
        else [Draft(CheckKind.COMMAND, " ".join(words), is_guess=is_any_flag)]
    )


def _dependency(name: str, verb: str, *, is_code: bool) -> list[Draft]:
    if not re.fullmatch(r"@?\w[\w./:@-]*", name) or verb == CALL:
        return []
    is_qualified = name.startswith(_HOSTS) and "/" in name
    is_module_path = (
        "/" in name
        and not name.endswith("/")
        and "." not in name
        and name.startswith(("io/", "net/", "math/", "crypto/"))
    )
    if name.lower().removesuffix(".js") in LIBRARIES or is_qualified or is_module_path:
        return [Draft(CheckKind.DEPENDENCY, "io/ioutil" if name == "ioutil" else name.lower())]
    is_a_class = is_code and re.fullmatch(r"[A-Z]\w+", name)
    is_a_plural = not is_code and re.fullmatch(r"[a-z]+s|anything|\w+ly", name)
    if verb == IMPORT and not is_a_class and not is_a_plural and not name.endswith("/"):
        return [Draft(CheckKind.DEPENDENCY, name if is_code else name.lower(), is_guess=not is_code or is_path(name))]
    if re.fullmatch(r"[\w-]+/[\w-]+(?:@\w+)?|[a-z][\w.-]+:[a-z][\w.-]+", name):
        return [Draft(CheckKind.DEPENDENCY, name.partition("@")[0], is_guess=True)]
    return []


def _name_in_code(name: str, verb: str, *, is_code: bool) -> list[Draft]:
    bare = re.sub(r"\((?:\.\.\.|…)?\);?$", "", name)
    is_called = bare != name
    if bare in _METHODS:
        pattern = f".{bare}()"
    elif (bare in _MACROS and not is_called) or bare in _FUNCTIONS or (is_called and re.fullmatch(r"\.?\w+", bare)):
        pattern = f"{bare}()"
    elif bare in _KEYWORDS and (is_code or bare != "global"):
        pattern = bare
    elif re.fullmatch(r"[\w.:]+\([^()]+\)", name):
        pattern = name
    elif _is_a_file(bare):
        return []
    elif re.fullmatch(r"[@.]?[A-Za-z_$][\w$]*(?:(?:\.|::)[\w$]+)*!?", bare):
        is_shaped = (
            re.search(r"[a-z][A-Z]|[._:!@]", bare) or (is_code and bare[0].isupper()) or (verb == CALL and is_code)
        )
        pattern = bare + "()" * (verb == CALL and bare.isalpha() and bare.islower()) if is_shaped else ""
    else:
        is_snippet = re.fullmatch(
            r"""(?:#|//) ?[\w@ :-]+|@ts-[\w-]+|eslint-[\w-]+|[\w.-]+(?: ?= ?|: )[\w'\"]+|(?:as|new|import"""
            r"""|export|from|select|except) [\w.* ]+|except:|#\[[\w()]+\]|!important|!!""",
            bare,
        )
        pattern = (name if bare.startswith("new ") else bare) if is_snippet else ""
    return (
        [
            Draft(
                CheckKind.CALL,
                pattern,
                is_guess=bool(re.fullmatch(r"[A-Z][a-z]+|[A-Z_]+|.+\(.+\)", pattern))
                or (not is_code and pattern.isalpha()),
            )
        ]
        if pattern
        else []
    )


def _is_a_file(name: str) -> bool:
    is_a_member = name.startswith(("process.", "import.")) or (
        name.startswith(".") and as_glob(name) == name and not name.startswith((".env", ".git"))
    )
    return is_path(name) and not is_a_member


def _guess(name: str, verb: str, is_code: bool) -> list[Draft]:
    """An unknown name that one can "use" is most often a package. If it is not, its check matches nothing."""
    is_name = is_code or name[0].isupper() or re.search(r"[\d-]", name)
    is_package = verb == USE and is_name and re.fullmatch(r"[A-Za-z][\w-]+", name) and not name.isupper()
    return [Draft(CheckKind.DEPENDENCY, name.lower(), is_guess=True)] if is_package else []
