import subprocess
import sys

import pytest

from tests.conftest import write_files

pytestmark = pytest.mark.usefixtures("no_models")


def fenced(*lines):
    return "\n".join(["```sh", *lines, "```"])


def pages(files):
    return {path: f"# Lantern\n\n{text}\n" for path, text in files.items()}


def reasons(workspace):
    return sorted(conflict.reason.removeprefix("the pages differ on ") for conflict in workspace.conflicts())


DIFFERENCES = {
    'the version of Node: "18+" against "22+"': ("You need Node.js 18 or later.", "Requires Node >= 22."),
    'the version of Python: "3.10.4" against "3.12+"': (fenced("pyenv install 3.10.4"), "Python 3.12+ is required."),
    'what runs the scripts: "npm run lint" against "pnpm lint"': (fenced("$ npm run lint"), "Then run `pnpm lint`."),
    'the target for "Seed the database": "make db-seed" against "make seed"': (
        fenced("make db-seed  # Seed the database"),
        fenced("# Seeds the database", "make seed"),
    ),
    'whether to run cargo test: "never run cargo test" against "cargo test --all"': (
        "Never run `cargo test` directly.",
        fenced("cargo test --all"),
    ),
    'the path of keys.toml: "~/.config/lantern/keys.toml" against "~/.lantern/keys.toml"': (
        "Edit `~/.lantern/keys.toml` by hand.",
        "Tokens go in `~/.config/lantern/keys.toml`.",
    ),
    'the path of routes.py: "app/routes.py" against "web/routes.py"': (
        "Endpoints are declared in `app/routes.py`.",
        "Declare endpoints in `web/routes.py`.",
    ),
    'a port: "4100" against "4200"': ("Admin console: http://localhost:4100", "The admin console is on port 4200."),
    'a label: "preview" against "ship-it"': (
        "Add the `preview` label to get a review app.",
        "A review app is built once you add the `ship-it` label.",
    ),
    'the branch that changes go into: "develop" against "main"': (
        "## Submitting changes\n\nOpen pull requests against `develop`.",
        "PRs target the main branch.",
    ),
    'the default of POOL_SIZE: "16" against "8"': (
        "| Variable | Default |\n|---|---|\n| `POOL_SIZE` | 8 |",
        "`POOL_SIZE` (default: 16) caps connections.",
    ),
    'the length of a line: "100" against "88"': ("Line length: 88", "Stay within 100 characters per line."),
    'the length of a file: "300" against "500"': ("Keep files under 300 lines.", "Max 500 lines in a source file."),
    'the current version: "2.3.0" against "2.4.1"': ("**Current version:** 2.3.0", "The latest release is v2.4.1."),
    'the name of what make runs: "docs-serve" against "serve_docs"': (
        fenced("make docs-serve"),
        "Try `make serve_docs`.",
    ),
    'the JavaScript formatter: "Biome" against "Prettier"': ("We format with Prettier.", "Formatting is up to Biome."),
    'the Ruby job queue: "Sidekiq" against "Solid Queue"': ("Mail goes by Sidekiq.", "Use Solid Queue, not Sidekiq."),
    'the number of storage backends: "12" against "9"': ("It has 9 storage backends.", "All 12 storage backends work."),
    'whether to run go vet: "never run go vet ./cmd" against "go vet ./cmd -v"': (
        "Always use `bin/vet` instead of `go vet ./cmd`.",
        fenced("go vet ./cmd -v"),
    ),
}
HARMLESS = [
    ("Ruby 3.2+ is required.", "We use Ruby 3.4."),
    ("We use Java 21.", "Java 17 was required until last spring."),
    ("We use PHP 8.3.", "Install PHP 8.1, 8.2 or 8.3."),
    ("We use Go 1.24.", "If you use Go 1.21, set the flag."),
    (fenced("yarn build", "npm run build"), fenced("npm run build")),
    (fenced("make docs"), fenced("npm run docs")),
    ("Never run `git push` when a release is under way.", fenced("git push")),
    ("On macOS it is `~/Library/lantern/state.db`.", "It is kept in `~/.lantern/state.db`."),
    ("Models are in `src/shop/models.py`.", "Models are in `shop/models.py`."),
    ("The CLI starts in `cmd/cli/main.go`.", "The server starts from `cmd/api/main.go` under systemd."),
    ("Mail catcher: http://localhost:1080", "Storybook: http://localhost:6006"),
    ("`WAIT_SECONDS` defaults to 5.", "Set `WAIT_SECONDS` (default: 5s) to wait longer."),
    ("`WEB_URL` defaults to `http://localhost:5100`.", "Its port is in `WEB_URL` (default: 5100)."),
    ("Never run `cargo build --release`.", fenced("cargo build --locked")),
    (fenced("make csv-to-json"), fenced("make json-to-csv")),
    ("Old suites use Jest. New ones use Vitest.", "Vitest reads its own settings."),
    ("Ruff lints the code.", "Black formats the code."),
    ("If you like, check types with Pyright.", "Types are checked by mypy."),
    ("Install at least 4 worker nodes.", "The cluster has 6 worker nodes."),
    ("Claims are paid within 10 business days.", "Appeals take 30 business days."),
    ("Redis 6 and earlier need a flag.", "We use Redis 7."),
]


def on_two_pages(cases):
    ours, theirs = ("\n\n".join(side) for side in zip(*cases, strict=True))
    return pages({"CONTRIBUTING.md": ours, "AGENTS.md": theirs})


def test_each_sort_of_fact_is_compared(make_workspace):
    workspace = make_workspace(on_two_pages(DIFFERENCES.values()))
    assert reasons(workspace) == sorted(DIFFERENCES)
    assert not any(claim.held for claim in workspace.claims())


def test_facts_that_can_both_be_true_are_not_listed(make_workspace):
    assert reasons(make_workspace(on_two_pages(HARMLESS))) == []


def test_other_components_and_other_times_are_not_compared(make_workspace):
    others = ["sdk/README.md", "CHANGELOG.md", "docs/examples/bot.md", "docs/archive/setup.md", "docs/upgrading.md"]
    files = {"README.md": "Requires Node 22."} | dict.fromkeys(others, "Builds need Node 16.")
    assert reasons(make_workspace(pages(files))) == []


def test_a_skill_written_for_any_project_names_no_runner_or_tool(make_workspace):
    files = {"README.md": "Run Vitest by `pnpm test`.", ".claude/agents/testing.md": "Run Jest by `npm test`."}
    assert reasons(make_workspace(pages(files))) == []


def test_the_code_of_restructuredtext_and_asciidoc_is_read(make_workspace):
    rst = "Lantern\n=======\n\n.. code-block:: sh\n   :linenos:\n\n   npm test\n\nThen::\n\n   nvm use 18\n\n"
    rst += "Unlike ``tox``, never run ``make clean``.\n"
    adoc = "= Lantern\n\n[source,sh]\nyarn test\n\n----\nnvm use 22\nmake clean\n----\n"
    conflicts = make_workspace({"CONTRIBUTING.rst": rst, "HACKING.adoc": adoc}).conflicts()
    assert sorted(sorted(claim.place for claim in conflict.claims) for conflict in conflicts) == [
        ["CONTRIBUTING.rst:11", "HACKING.adoc:7"],
        ["CONTRIBUTING.rst:13", "HACKING.adoc:8"],
        ["CONTRIBUTING.rst:7", "HACKING.adoc:4"],
    ]


def test_two_records_each_give_the_facts_of_their_own_day(make_workspace):
    records = {"docs/adr/0001-queue.md": "We use Redis 6.", "docs/adr/0002-cache.md": "The cache requires Redis 7."}
    assert reasons(make_workspace(pages(records))) == []
    assert len(reasons(make_workspace(pages(records | {"README.md": "Install Redis 8."})))) == 1


def test_many_pages_against_one_are_one_conflict_which_one_verdict_ends(make_workspace):
    stale = [
        "Install Node 18 first.",
        "The stack is Node.js v18.",
        "## Setup\n\n" + fenced("nvm use 18"),
        "We use Node 20.",
    ]
    files = {f"docs/{number}.md": text for number, text in enumerate(stale)}
    workspace = make_workspace(pages(files | {"README.md": "Requires Node 22.", "AGENTS.md": "Runtime: Node 22"}))
    (conflict,) = workspace.conflicts()
    assert len(conflict.claims) == 6
    workspace.resolve(conflict.id, keep=[claim.id for claim in conflict.claims if claim.path == "README.md"])
    assert workspace.conflicts() == []
    rejected = {claim.path for claim in workspace.claims() if claim.state == "rejected"}
    assert rejected == set(files)


def test_a_later_page_opens_a_conflict_and_an_edit_closes_it(make_workspace):
    workspace = make_workspace(pages({"README.md": fenced("yarn test")}))
    for runner, expected in (("npm", 1), ("yarn", 0)):
        write_files(workspace.root, pages({"CONTRIBUTING.md": fenced(f"{runner} test")}))
        workspace.ingest([workspace.root])
        assert len(workspace.conflicts()) == expected


def test_commands_and_settings_are_claims_but_source_and_output_are_not(make_workspace):
    blocks = [
        fenced("cd lantern", "export LOG_LEVEL=debug", "docker run \\", "  --rm lantern"),
        fenced("$ lantern status", "all good here"),
        fenced("import lantern", "light = lantern.Light()", "print light"),
    ]
    claims = make_workspace(pages({"README.md": "\n\n".join(blocks)})).claims()
    assert [(claim.quote, claim.line) for claim in claims] == [
        ("export LOG_LEVEL=debug", 5),
        ("docker run \\ --rm lantern", 6),
        ("lantern status", 11),
    ]
    assert not any(claim.is_rule for claim in claims)


def test_a_line_of_code_neither_holds_a_decision_nor_takes_a_sentences_id(make_workspace):
    prose = "Steps:\n\n- make check"
    before = make_workspace(pages({"README.md": prose}))
    after = make_workspace(pages({"README.md": fenced("make check", "MAX_RETRIES=3") + f"\n\n{prose}"}))
    ids = [[claim.id for claim in each.claims() if claim.statement.endswith("make check")] for each in (before, after)]
    assert ids[0] == ids[1] != []
    assert not after.decide("MAX_RETRIES=5", session="a").held


def test_a_sessions_decision_loads_no_reader_of_facts(make_workspace):
    workspace = make_workspace(pages({"README.md": "Requires Node >= 22."}))
    program = (
        "import sys; from inforce import Workspace;"
        "Workspace.open('.').decide('We require Node 20.', session='a'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=workspace.root, text=True).split()
    assert "inforce.conflicts.scan" in loaded
    assert "inforce.conflicts.facts" not in loaded
