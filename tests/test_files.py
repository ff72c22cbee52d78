import stat

import pytest

from inforce import files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
def test_a_file_reads_the_same_however_windows_saved_it(tmp_path, encoding):
    mark = "\ufeff" if "16" in encoding else ""
    (tmp_path / "a").write_bytes(f"{mark}Café".encode(encoding))
    assert files.read(str(tmp_path / "a")) == "Café"


def test_a_write_that_is_refused_leaves_the_old_file_and_no_draft(tmp_path):
    files.write_whole(tmp_path / "a", "old")
    with pytest.raises(FileExistsError):
        files.write_whole(tmp_path / "a", "new", only_new=True)
    with pytest.raises(UnicodeEncodeError):
        files.write_whole(tmp_path / "a", "\ud800")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a", "old")]


def test_a_private_file_and_its_new_folder_are_the_owners_alone(tmp_path):
    file = tmp_path / "state" / "a"
    files.write_private(str(file), "text")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file.parent, file)] == [0o700, 0o600]
