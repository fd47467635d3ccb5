"""The exporter, on tiny packages. The real solvers' exports are run in cli/verbs/test_export.py."""

import runpy

import pytest

from gridwright.export import ExportError, export
from gridwright.problem import Submission

NEEDS_HELPER = "from gridwright.helper import ONE\n"


@pytest.fixture
def export_of(tmp_path):
    def export_of(main, helper="ONE = 1\n", most_bytes=4096, **options):
        (tmp_path / "main.py").write_text(main)
        (tmp_path / "helper.py").write_text(helper)
        return export(Submission("gridwright.main", "play", most_bytes, **options), tmp_path)

    return export_of


@pytest.fixture
def printed_by(tmp_path, capsys):
    def printed_by(text):
        (tmp_path / "Main.py").write_text(text)
        runpy.run_path(str(tmp_path / "Main.py"), run_name="__main__")
        return capsys.readouterr().out

    return printed_by


def test_modules_keep_their_words_and_share_their_imports(export_of, printed_by):
    main = "import math\nfrom gridwright.helper import (\n    ONE,\n)\nplay = lambda: print(ONE)\n"
    text = export_of(main, '"""A helper."""\nimport math\nONE = math.isqrt(1)  # why\n')
    assert printed_by(text) == "1\n"
    assert text.count("import math") == text.count("# A helper.") == text.count("# why") == 1


def test_each_modules_list_of_public_names_is_dropped(export_of, printed_by):
    main = f'{NEEDS_HELPER}__all__: list[str] = ["play"]\nplay = lambda: print(ONE)\n'
    text = export_of(main, '__all__ = [\n    "ONE",\n]\nONE = 1\n')
    assert "__all__" not in text
    assert printed_by(text) == "1\n"


def test_a_string_that_looks_like_an_import_is_kept(export_of, printed_by):
    text = export_of(f'def play():\n    print("""\n{NEEDS_HELPER}""", end="")\n')
    assert printed_by(text) == f"\n{NEEDS_HELPER}"


def test_data_is_inlined_exactly(export_of, printed_by, tmp_path):
    data = '{"awkward": "\\n \\" {files}"}\n\'\'\' \\\n\''
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "a.json").write_text(data)
    main = "from gridwright.data import read_data\nplay = lambda: print(read_data('a.json'))\n"
    assert printed_by(export_of(main, data_package="gridwright.data")) == f"{data}\n"


def test_the_clock_is_read_before_the_imports(export_of, printed_by):
    text = export_of("import json\nplay = lambda started: print(type(started))\n", takes_start=True)
    assert text.index("time.monotonic()") < text.index("import json")
    assert printed_by(text) == "<class 'float'>\n"


@pytest.mark.parametrize(
    ("main", "helper", "message"),
    [
        ("def _f(): ...", "_f, g = 1, 2", r"_f \(gridwright.helper and gridwright.main\)"),
        ("from math import log", "class log: ...", r"log \(`from math import log` and grid"),
        ("from time import time", "import time", r"time \(`from time import time` and `import"),
        ("ONE = 2", "", r"ONE \(gridwright.helper and gridwright.main\)"),
        ("", "def round(x): ...", r"round \(Python's builtins and gridwright.helper\)"),
        ("import gridwright.helper", "", "main, line 2: expected `from gridwright.module"),
        ("from gridwright.helper import ONE as UNIT", "", "found `from .* as UNIT`"),
        ("from gridwright.helper import *", "", r"found `from .* \*`"),
        ("from .helper import ONE", "", "found `from .helper"),
        (f"def f():\n    {NEEDS_HELPER}", "", "line 3: .* at the top level"),
        ("from gridwright.helper import TWO", "", "expected TWO to be defined in"),
        ("from gridwright.absent import TWO", "", "gridwright.absent: expected a module"),
        ("", "from gridwright.main import play", "main -> gridwright.helper -> gridwright.main"),
    ],
)
def test_what_one_file_cannot_hold_is_refused(export_of, main, helper, message):
    with pytest.raises(ExportError, match=message):
        export_of(NEEDS_HELPER + main, f"ONE = 1\n{helper}")


def test_a_file_past_its_limit_is_refused(export_of):
    with pytest.raises(ExportError, match="at most 1 KiB, found 1,"):
        export_of(f"PADDING = '{'x' * 1024}'\n", most_bytes=1024)
