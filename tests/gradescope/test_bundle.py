import io
import zipfile

import pytest

from autograder.authoring.output import gradescope as bundle
from autograder.authoring.output.files import autograder_zip
from autograder.gradescope.run import read_identity
from tests.grading.kit import assignment, built


def test_the_zip_has_our_scripts_and_only_the_grading_engine():
    archive = zipfile.ZipFile(io.BytesIO(assignment().archive))
    for script in ("setup.sh", "run_autograder"):
        assert archive.getinfo(script).external_attr >> 16 & 0o111
        assert b"otter" not in archive.read(script)
    names = set(archive.namelist())
    assert "engine/autograder/sandbox/parent.py" in names
    assert names.isdisjoint({"environment.yml", "run_otter.py"})
    folders = {name.split("/")[2] for name in names if name.startswith("engine/autograder/")}
    assert folders.isdisjoint({"labs", "starter", "commands", "review", "verification"})


def test_the_same_inputs_give_the_same_bytes():
    first = autograder_zip(built())
    bundle._modules.cache_clear()
    assert autograder_zip(built()) == first


@pytest.mark.parametrize("content", ["", "{}", '{"users": []}', '{"users": [7]}'])
def test_metadata_without_a_student_is_only_flagged(tmp_path, content):
    (tmp_path / "metadata.json").write_text(content, encoding="utf-8")
    assert "names no student" in read_identity(tmp_path / "metadata.json").flags[0]
