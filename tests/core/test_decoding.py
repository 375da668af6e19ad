"""Every reader takes a file in any encoding that Excel or Notepad writes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from seasonkit.core import json_files
from seasonkit.core.decoding import decode
from seasonkit.hosts.site.builder.runtime import kit_files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_saved_game_opens_after_notepad_has_saved_it(encoding):
    data = json_files.dump("harvest", 1, {"name": "Zoë"}).decode().encode(encoding)
    with json_files.loading(data, "harvest", 1) as fields:
        assert fields["name"] == "Zoë"


@pytest.mark.parametrize("name", ["é", "🦊", "小明", "+AGE-", "~{é~}", "<meta charset=cp1252>é"])
def test_what_the_kit_writes_comes_back_the_same(name):
    text = json.dumps({"name": name}, ensure_ascii=False)
    assert decode(text.encode()) == text


def test_bytes_that_are_not_text_are_refused():
    with pytest.raises(UnicodeError):
        decode(bytes(range(32)))


def test_the_sites_kit_deals_cards_in_french_before_chardet_has_arrived(tmp_path):
    for name, content in kit_files({}).items():
        path = Path(tmp_path, "seasonkit", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    code = (
        "import sys; sys.modules['chardet'] = None\n"
        "from seasonkit.produce import french, ontario\n"
        "assert len(ontario.ontario().items) == 73 and french.french_for('Pears') == 'Poires'"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=tmp_path)
