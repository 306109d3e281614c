import pytest

from wildbond_protocol.generate import generated_files

FILES = generated_files()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_generated_files_match_the_structs(path):
    assert path.read_text(encoding="utf-8") == FILES[path], "run python -m wildbond_protocol.generate"
