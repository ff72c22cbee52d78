import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.hook.guard import powershell
from inforce.hook.guard.changes import of_patch
from inforce.hook.guard.person_only import reserved_call
from inforce.hook.guard.shell_writes import of_script
from inforce.text.check_matcher.shell import parse


def written(script, folder):
    changes = of_script(parse(script), str(folder))
    return {change.path.removeprefix(f"{folder}/"): change.after.strip() for change in changes}


@pytest.mark.parametrize(
    "script",
    [
        "echo 'one two' > a.md",
        'echo "one two">>a.md',
        "echo one two 2>/dev/null 1>a.md",
        "printf '%s two\\n' one > a.md",
        "cat > a.md <<EOF\none two\nEOF",
        "cat <<'END' >a.md\none two\nEND\nls",
        "cat <<-EOF | tee a.md\n\tone two\n\tEOF",
        "echo one two | sudo tee -a a.md",
        "tee a.md <<< 'one two'",
        "mkdir -p x && cd x && echo one two > ../a.md",
        "bash -lc \"echo 'one two' > a.md\"",
        "{ echo one two; } > a.md",
        "(echo one two) > a.md",
        "LANG=C echo one \\\n two > a.md # > b.md",
        "apply_patch <<'P'\n*** Begin Patch\n*** Add File: a.md\n+one two\n*** End Patch\nP",
        "git apply <<'P'\n--- /dev/null\n+++ b/a.md\n@@ -0,0 +1 @@\n+one two\nP",
        "timeout 5 sh -c 'echo one two > a.md'",
        "sed 's/x/one two/' b.md > a.md",
        "sed -i 's/x/y/g; s|z|one two|' a.md",
        "python -c \"open('a.md', 'w').write('one two')\"",
        "uv run python - <<'E'\ntext = 'one'\ntext += ' two'\nwith open('a.md', 'a') as f:\n    f.write(text)\nE",
        "python3 <<E\np = Path('a.md')\np.write_text(p.read_text().replace('x', 'one two'))\nE",
        "node -e \"require('fs').writeFileSync('a.md', 'one two')\"",
        "echo \"$(cat <<'EOF'\none two\nEOF\n)\" > a.md",
    ],
)
def test_a_write_is_seen_with_its_text(script, tmp_path):
    assert "one two" in written(script, tmp_path)["a.md"]


@pytest.mark.parametrize(
    "script",
    [
        "grep 'one two' docs > a.md",
        "echo 'one > two'",
        "echo one two >&2",
        "git commit -m 'echo one > a.md'",
        "cat a.md",
        'echo one two > "$TMPDIR/a.md"',
        "python -c \"print(open('a.md').read().count('one two'))\"",
        "python -c \"sys.stdout.write('one two')\"",
        "python -c 'write('",
    ],
)
def test_searches_and_messages_write_no_known_text(script, tmp_path):
    assert written(script, tmp_path) == {}


@pytest.mark.parametrize(
    "script",
    [
        "Set-Content docs\\a.md 'one two'",
        'Set-Content -Encoding utf8 -Value "one two" -LiteralPath docs/a.md',
        "Add-Content -Path .\\docs\\a.md -Value 'zero', 'one two' -Force",
        "'one two' | Out-File -Append -Encoding utf8 -FilePath docs/a.md",
        '"zero`none two" >> docs/a.md',
        "@'\nit's | one two\n'@ | Set-Content docs/a.md",
        '$text = @"\none two\n"@\n$file = "docs/a.md"; Set-Content $file $text',
        "[System.IO.File]::WriteAllText('docs/a.md', 'one two')",
        "New-Item -ItemType File -Path docs/a.md -Value 'one two'",
        "New-Item -Path docs -Name a.md -Value 'one two'",
        "'one two' | Out-String | tee docs/a.md",
        "sc query; sc docs/a.md 'one two'",
        "Set-Content -Path:docs/a.md -Value:'one two'",
        "$file='docs/a.md'; $text='zero'; $text+='one two'; $text | Set-Content $file",
        "(Get-Content docs/a.md) | ForEach-Object { $_ -replace 'old', 'one two' } | Set-Content docs/a.md",
        "(Get-Content docs/a.md -Raw) -replace 'o.d', 'one two' | Set-Content docs/a.md",
        "(Get-Content docs/a.md).Replace('old', 'one two') | Set-Content docs/a.md",
        "Set-Content -Path (Join-Path $PWD 'docs\\a.md') -Value 'one two'",
        "$file = Join-Path -Path docs -ChildPath a.md; 'one two' | Set-Content $file",
        "[IO.File]::WriteAllLines((Resolve-Path docs/a.md), @('zero', 'one two'))",
        '$last = "two"; [IO.File]::WriteAllText("$PWD\\docs\\a.md", "one $last")',
        "$text = Get-Content docs/a.md; Set-Content docs/a.md -Value ($text -replace 'old', 'one two')",
        "$text = 'one two'; $text += 'three'; Push-Location docs; write $text > a.md",
        "Set-Location docs; Write-Output 'one two' | Tee-Object -FilePath a.md",
        "pwsh -NoProfile -Command \"Set-Content docs/a.md 'one two'\"",
    ],
)
def test_a_write_in_powershell_is_seen_with_its_text(script, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.md").write_text("old\n")
    [change] = of_script(powershell.parse(script), str(tmp_path))
    assert (change.path, "one two" in change.after) == (str(tmp_path / "docs/a.md"), True)


def test_powershell_searches_write_nothing_and_its_verdicts_are_reserved(tmp_path):
    assert not of_script(powershell.parse("Select-String 'one two' *.md | Out-File a.md"), str(tmp_path))
    assert reserved_call(powershell.parse('& "C:\\My Tools\\inforce.exe" enforce abcd --drop')) == "enforce"


def test_sed_writes_its_replacement_and_not_its_pattern(tmp_path):
    (tmp_path / "a.md").write_text("the old name\n")
    assert written("sed -i 's/old/new/g' a.md", tmp_path) == {"a.md": "the new name"}
    assert written("sed -i '$a more' a.md", tmp_path)["a.md"].endswith("more")
    assert written("sed 's/old/new/' a.md", tmp_path) == {}


@pytest.mark.parametrize(
    "script",
    [
        "sed -i -E 's/[0-9]+ days/16 days/' a.md",
        "sed -i 's/[[:digit:]]\\+/16/' a.md",
        "sed -i 's/\\(Window (prod):\\) .*/\\1 16 days/' a.md",
        "perl -pi -e 's/(:) \\d+/$1 16/' a.md",
    ],
)
def test_a_pattern_is_replaced_in_its_line_which_may_name_the_subject(script, tmp_path):
    (tmp_path / "a.md").write_text("Window (prod): 30 days\n")
    assert written(script, tmp_path) == {"a.md": "Window (prod): 16 days"}


def test_a_path_may_start_with_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert written('cd /; echo one > "$HOME/a.md"', tmp_path) == {"a.md": "one"}


def test_a_program_writes_its_replacement_and_not_what_it_replaces(tmp_path):
    (tmp_path / "a.md").write_text("the old name\n")
    program = "s = open('a.md').read(); s = s.replace('old', 'new'); open('a.md', 'w').write(s)"
    assert written(f'python -c "{program}"', tmp_path) == {"a.md": "the new name"}


def test_a_patch_is_applied_to_the_file(tmp_path):
    (tmp_path / "a.md").write_text("# Title\n\nkeep\nold\n")
    [change] = of_patch("*** Begin Patch\n*** Update File: a.md\n@@\n keep\n-old\n+new\n*** End Patch", str(tmp_path))
    assert change.after == "# Title\n\nkeep\nnew\n"


@pytest.mark.parametrize(
    "script",
    [
        "inforce resolve c-1 --keep a",
        "cd docs && /opt/venv/bin/inforce accept abcd",
        "uv run inforce allow d-1",
        "python3 -m inforce pause",
        "inforce token create me --role owner",
        "inforce model --url http://localhost:11434/v1 --name tiny",
        "env A=1 inforce undo",
        "A=1 inforce 'reject' abcd",
        "sh -c 'inforce supersede a b'",
        'echo "$(inforce accept abcd)"',
        "echo abcd | xargs inforce accept",
        "for c in a b; do inforce accept $c; done",
        "yes | inforce review",
        "timeout 5 bash -c 'inforce pause'",
        "echo a | xargs -I{} sh -c 'inforce accept {}'",
        "echo 'inforce accept abcd' | bash",
        "$(which inforce) accept abcd",
        "python -c \"from inforce import Workspace; Workspace.open('.').accept('abcd')\"",
        "inforce ask x\ninforce erase abcd",
    ],
)
def test_verdict_commands_are_reserved(script):
    assert reserved_call(parse(script))


@pytest.mark.parametrize(
    "script",
    [
        "inforce ask 'may we accept cash?'",
        "inforce conflicts",
        "uv run pytest tests/inforce -k accept",
        'python -c "from inforce import Workspace; print(Workspace.open(Path().resolve()).conflicts())"',
        "inforce resolve --help",
        "echo inforce accept abcd",
        "grep -r 'inforce allow' docs",
        "git commit -m 'Explain inforce pause'",
        "cat > a.md <<EOF\ninforce accept abcd\nEOF",
    ],
)
def test_other_commands_and_mentions_are_not(script):
    assert reserved_call(parse(script)) is None


PIECES = [*"'\"\\$()`<>|&;{}\n #%", "<<", "echo ", "printf ", "sed -i ", "tee ", "cat ", "EOF", "sh -c ", "s/a/b/", "a"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_script_can_be_read(script):
    commands = parse(script)
    assert reserved_call(commands) is None is reserved_call(powershell.parse(script))
    assert all(change.path for change in of_script(commands, "/nowhere"))
