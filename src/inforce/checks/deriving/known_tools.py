"""The programs, libraries and built-in names that a rule can name without saying what they are."""

from inforce.text.quantities.units import words_in

SCRIPT_RUNNERS = ("npm", "yarn", "pnpm", "bun")  # of the scripts in a package.json
PROGRAM_OF = {"maven": "mvn"}
ALSO_PACKAGES = words_in(
    """stylelint oxlint nodemon drizzle-kit black isort flake8 pylint ruff mypy pyright yapf autopep8 eslint
    prettier biome tslint ts-node pytest jest vitest mocha lerna prisma alembic rspec rubocop"""
)
PROGRAMS = ALSO_PACKAGES | words_in(
    """npm npx yarn pnpm pnpx bun bunx deno node pip pip3 pipx poetry pipenv uv uvx pdm conda hatch tox python
    python3 virtualenv git gh svn docker docker-compose podman kubectl helm kustomize terraform tofu terragrunt
    pulumi cdk ansible aws gcloud az make cmake just bazel cargo rustup go gofmt mvn gradle gradlew sbt bundle gem
    rake rails dotnet composer brew apt apt-get sudo rm chmod chown curl wget ssh scp rsync sed awk grep find cat
    kill killall pkill psql mysql flyctl heroku vercel firebase supabase tsc nosetests nvm pyenv twine redis-cli
    mongosh sqlite3 flyway liquibase dbt serverless sam fly wrangler netlify ansible-playbook vagrant packer nix pod
    xcodebuild fastlane flutter swift mix standardrb golangci-lint golint dep glide easy_install rye mamba turbo nx
    grunt gulp bower dd mkfs systemctl crontab django-admin tsx ng expo eas goimports staticcheck rustfmt ktlint ant
    mysqldump pg_dump mongo nc telnet ftp vim nano tmux gsutil doctl eksctl minikube argocd skaffold buildah nerdctl
    goreleaser protoc buf pip-compile pip-sync nox bandit pycodestyle corepack volta asdf mise"""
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
    will_paginate haml slim coffeescript therubyracer sprockets webpacker unicorn puma
    spring jsdom"""
)
FUNCTIONS = words_in("eval exec print println printf puts alert panic exit fetch sleep strcpy sprintf gets breakpoint")
METHODS = frozenset({"unwrap", "expect", "then", "only", "skip", "raw", "extra"})
KEYWORDS = frozenset({"any", "var", "unsafe", "goto", "debugger", "enum", "global", "assert", "lateinit", "namespace"})
# Known names that are also everyday words, and so need a verb such as "use" before them.
_EVERYDAY = words_in(
    """go make just find cat kill black bundle gem request got mock click failure echo arrow express six moment react
    fly mix pod swift dep ant ring rich responses immutable then only skip raw extra expect exit sleep any assert
    enum global print alert fetch unsafe"""
)
MACROS = ("println", "eprintln", "dbg", "todo", "unimplemented")
# A line that starts with one of these is code, and no command.
OPENS_CODE = ("as", "new", "import", "export", "from", "select", "with", "return", "except", "is", "not", "use")
# What the name of a Go module, or of a scoped npm package, starts with.
HOSTS = ("github.com/", "golang.org/", "gopkg.in/", "go.uber.org/", "gitlab.com/", "@")
# What people call a command when they do not spell it out.
IDIOMS = (
    (r"force[- ]push(?:es|ing)?", "git push --force"),
    (r"amend (?:a |any )?commits?", "git commit --amend"),
    (r"(?:skip|bypass) (?:the )?(?:git |pre-commit |commit )?hooks", "--no-verify"),
    (r"hard[- ]reset", "git reset --hard"),
    (r"pip(?:e|es|ing) (?:\S+ ){0,3}?(?:in)?to (?:a |the )?(?:shell|sh|bash)", "curl | sh"),
)


def is_known(name: str) -> bool:
    lower = name.lower().removesuffix(".js")
    return lower in PROGRAMS or lower in LIBRARIES or lower in PROGRAM_OF


def is_everyday_word(name: str) -> bool:
    return name.partition(" ")[0].lower() in _EVERYDAY
