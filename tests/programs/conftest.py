import pytest


@pytest.fixture
def program(tmp_path):
    def written(source, name="program.py"):
        file = tmp_path / "class" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source, encoding="utf-8")
        return file

    return written
