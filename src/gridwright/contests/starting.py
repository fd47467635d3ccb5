"""A first `gridwright.toml`, from what a folder holds. Files are read, and nothing is run."""

import json
import math
import re
import shlex
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from gridwright.contests.definition import BUILT_IN_NAMES, DEFAULT_LIMITS, DIRECTIONS, FILE_NAME
from gridwright.errors import InputError, checked_limit, printable
from gridwright.files import MIB, FilePath, create, is_executable_format, read_text

_TOOLS = ("gen", "vis", "tester")
_COMMENT = re.compile(r"^\s*(//|#).*", re.MULTILINE)
_READS_ARGUMENTS = re.compile(r"args\(\)|argv|argparse|Parser|\$\{?[1@]")
_READS_STDIN = re.compile(r"stdin\(\)|sys\.stdin|\binput\(\)|is_stdin_empty|\bcin\b|\bscanf")
_READS_FILE = re.compile(r"fs::read|File::open|\bf?open\(|read_text\(|ifstream")
# Its group is what is started: a variable, or the start of something fixed.
_STARTS = re.compile(
    r"(?:Command::new|Popen|subprocess\.(?:run|call|check_\w+)|subprocess_exec|\bexec[lv]\w*)"
    r"""\([\s\[&*]*(["'](?! )|[\w.]*)|\$\{?[@*]"""
)
_PRINTS_LABEL = re.compile(r"""(?i)(?:print|echo|cout)[^"'\n]*["'][^"'\n]*?\b(score ?[=:])""")
_PRINTS_BARE_SCORE = re.compile(r"""(?i)(?:print\w*!?\((?:"\{\}", |f?"\{)?|cout << )\w*score""")
_USAGE_WITH_INPUT = re.compile(r"usage.*\bin\w*\b.*(command|cmd)", re.IGNORECASE)
_PICTURE = re.compile(r"""["']([\w-]+\.(?:html|svg|png))["']""")
_SOLUTIONS = (
    "main.cpp",
    "main.py",
    "main.rs",
    "main.c",
    "Main.java",
    "src/main.cpp",
    "src/main.py",
)


class _Found(NamedTuple):
    """A tool. Its sources are without comments, and are empty for a binary."""

    command: str
    source: str
    library: str  # what it shares with the other tools of a Cargo project


class _Draft:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.assumptions: list[str] = []

    def set(self, key: str, value: object, comment: str = "", *, is_example: bool = False) -> None:
        # JSON spells strings, numbers and lists as TOML does.
        spelled = "inf" if value == math.inf else json.dumps(value, ensure_ascii=False)
        line = f"{'# ' * is_example}{key} = {spelled}"
        self.lines.append(f"{line:<26}  # {comment}" if comment else line)


def init(
    folder: FilePath = ".",
    *,
    better: str,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> list[str]:
    """Write a folder's `gridwright.toml`, and return what was assumed, a sentence for each thing.

    `better` is "more" or "less". Raises InputError if the file is already there.
    """
    if better not in DIRECTIONS:
        raise InputError(f"expected `better` to be more or less, found {better!r}")
    root, draft = Path(folder), _Draft()
    if not root.is_dir():
        raise InputError("expected a folder", source=str(root))
    name = printable(root.resolve().name).strip() or "contest"
    draft.set("name", f"my-{name}" if name in BUILT_IN_NAMES else name)
    draft.set("better", better, '"more" or "less"')
    draft.set("scoring", "relative", 'runs are ranked by their share of the best, or by "total"')
    for key, given, usual, unit in [
        ("time_limit", time_limit, DEFAULT_LIMITS.seconds, "seconds"),
        ("memory_limit", memory_limit, DEFAULT_LIMITS.memory_mb, "MB"),
    ]:
        limit = usual if given is None else checked_limit(f"`{key}`", given)
        draft.set(key, int(limit) if float(limit).is_integer() else limit, unit)
        if given is None:
            draft.assumptions.append(f"The {key.replace('_', ' ')} is {usual} {unit}.")
    draft.set("features", ["N", "M"], "the numbers on a case's first line", is_example=True)
    draft.set("zero_is_a_score", True, "otherwise a score of 0 is WA", is_example=True)
    draft.assumptions.append("A score of 0 means a wrong answer.")
    draft.assumptions.append("Runs are ranked by their share of each case's best score.")
    _add_tools(draft, root)
    _add_program(draft, root)
    create(root / FILE_NAME, "\n".join([*draft.lines, ""]).encode())
    return draft.assumptions


def _add_tools(draft: _Draft, root: Path) -> None:
    draft.lines += ["", "[tools]"]
    home = _home_of_tools(root)
    gen, vis, tester = (_find_tool(root, home, name) for name in _TOOLS)
    if (root / home / "Cargo.toml").is_file():
        # Without --target-dir, a workspace or CARGO_TARGET_DIR would move the binaries.
        places = f"--manifest-path {home}Cargo.toml --target-dir {home}target"
        draft.set("build", f"cargo build --release {places}")
        draft.assumptions.append(f"Cargo builds the tools, into {home}target.")
    elif made := [home + name for name in _TOOLS if (root / home / f"{name}.cpp").is_file()]:
        draft.set("build", f"make 'CXXFLAGS=-std=c++20 -O2' {' '.join(made)}")
        draft.assumptions.append(f"Make builds {' and '.join(made)}.")
    _add_gen(draft, gen)
    if tester and not _interacts(tester):
        draft.assumptions.append("The problem is not interactive, as tester is no interactor.")
        is_scorer = not _STARTS.search(tester.source)
        vis, tester = vis or (tester if is_scorer else None), None
    if vis:
        draft.set("score", f"{vis.command} {{input}} {{output}}", "prints the score")
        draft.assumptions.append(f"{vis.command} scores an output.")
        if pictures := _PICTURE.findall(vis.source):
            draft.set("picture", pictures[-1], "what score leaves behind")
            draft.assumptions.append(f"It draws {pictures[-1]}.")
        else:
            draft.set("picture", "vis.html", "what score leaves behind", is_example=True)
            draft.assumptions.append("It draws no picture.")
    elif not tester:
        example = "python3 score.py {input} {output}"
        draft.set("score", example, 'prints "Score = N"', is_example=True)
        draft.set("picture", "vis.html", "what score leaves behind", is_example=True)
        draft.set("score_pattern", r"Score = (\S+)", "how score prints it", is_example=True)
        draft.set("tester", "./tester {command}", "for an interactive problem", is_example=True)
        draft.assumptions.append("There is no tools/vis, so you must fill in score under [tools].")
    if tester:
        reads_file = _READS_FILE.search(tester.source) and not _READS_STDIN.search(tester.source)
        takes_case = reads_file or _USAGE_WITH_INPUT.search(tester.source)
        draft.set("tester", f"{tester.command}{' {input}' if takes_case else ''} {{command}}")
        habit = "as its first argument" if takes_case else "on stdin"
        draft.assumptions.append(
            f"The problem is interactive: {tester.command} takes a case {habit}."
        )
    _add_score_pattern(draft, [tool for tool in (vis, tester) if tool])


def _home_of_tools(root: Path) -> str:
    """Some contestants work inside the tools' own project."""
    is_inside = not (root / "tools").is_dir() and (root / "src/bin/vis.rs").is_file()
    return "" if is_inside else "tools/"


def _interacts(tester: _Found) -> bool:
    """A scorer or a contestant's batch runner may be called `tester`, but is given no program."""
    code = tester.source if _STARTS.search(tester.source) else tester.source + tester.library
    fixed = {'"', "'", "sys.executable", *re.findall(r"""(\w+) *= *\[?["']""", code)}
    return not code or not fixed.issuperset(_STARTS.findall(code))


def _add_score_pattern(draft: _Draft, scorers: list[_Found]) -> None:
    code = "\n".join(tool.library + tool.source for tool in scorers)
    if "Score = " in code:
        return
    if labels := _PRINTS_LABEL.findall(code):
        draft.set("score_pattern", rf"{labels[-1]} *(\S+)")
        draft.assumptions.append(f'The score is printed after "{labels[-1]}".')
    elif _PRINTS_BARE_SCORE.search(code):
        draft.set("score_pattern", r"^([-+.0-9]\S*)$")
        draft.assumptions.append("The score is printed alone on a line.")


def _add_gen(draft: _Draft, gen: _Found | None) -> None:
    if not gen:
        comment = "prints a case; with {seeds}, a file of seeds, it writes in/0000.txt..."
        draft.set("gen", "python3 gen.py {seed}", comment, is_example=True)
        draft.assumptions.append("There is no tools/gen: fill in gen, or bench with --cases DIR.")
        return
    if _READS_STDIN.search(gen.source) and not _READS_ARGUMENTS.search(gen.source):
        argument, habit = "", "reads seeds on stdin, and writes in/0000.txt..."
    elif gen.source and not _READS_FILE.search(gen.source) and "in/" not in gen.source:
        argument, habit = " {seed}", "takes a seed, and prints its case"
    else:
        argument, habit = " {seeds}", "takes a file of seeds, and writes in/0000.txt..."
    draft.set("gen", gen.command + argument, habit)
    draft.assumptions.append(f"{gen.command} {habit.removesuffix('...')}.")


def _find_tool(root: Path, home: str, name: str) -> _Found | None:
    plain, binary = home + name, f"{home}target/release/{name}"
    commands = {f"{home}src/bin/{name}.rs": binary, f"{home}src/bin/{name}/main.rs": binary}
    if home:
        commands |= {
            f"{plain}.py": f"python3 {plain}.py",
            f"{plain}.sh": f"sh {plain}.sh",
            f"{plain}.cpp": plain,
            plain: plain,
            binary: binary,
        }
    for place, command in commands.items():
        if (root / place).is_file():
            library = _code(root / home / "src/lib.rs") if place.endswith(".rs") else ""
            return _Found(command, _code(root / place), library)
    return None


def _code(path: Path) -> str:
    if not path.is_file():
        return ""
    text = read_text(path, 64 * MIB)
    is_binary = is_executable_format(path) and not text.startswith("#!")
    return "" if is_binary else _COMMENT.sub("", text)


def _add_program(draft: _Draft, root: Path) -> None:
    heading = "[program]                   # what runs when no command follows --"
    manifest = _manifest(root)
    if binary := _cargo_binary(root, manifest):
        draft.lines += ["", heading]
        draft.set("build", f"cargo build --release --bin {shlex.quote(binary)} --target-dir target")
        draft.set("run", shlex.quote(f"target/release/{binary}"))
        draft.set("sources", _cargo_sources(manifest), "kept with each run")
        draft.assumptions.append(f"Your program is {binary}, which Cargo builds.")
    elif source := _single_source(root):
        draft.lines += ["", heading]
        draft.set("run", shlex.quote(source), "a single source file is built and kept for you")
        draft.assumptions.append(f"Your program is {source}.")
    else:
        draft.lines += ["", f"# {heading}"]
        draft.set("build", "make", is_example=True)
        draft.set("run", "./solver", is_example=True)
        draft.set("sources", ["*.cpp", "Makefile"], "kept with each run", is_example=True)
        draft.assumptions.append("No program was found: name yours after --, or under [program].")


def _manifest(root: Path) -> dict[str, Any]:
    with suppress(InputError, tomllib.TOMLDecodeError):
        return tomllib.loads(read_text(root / "Cargo.toml", MIB))
    return {}


def _cargo_binary(root: Path, manifest: dict[str, Any]) -> str | None:
    with suppress(KeyError, TypeError, AttributeError):
        listed = manifest.get("bin", [])
        names = [each["name"] for each in listed if each.get("path") == "src/main.rs"]
        names += [manifest["package"]["name"]] if (root / "src/main.rs").is_file() else []
        names += [each["name"] for each in listed]
        names += sorted(path.stem for path in root.glob("src/bin/*.rs"))
        return next((str(name) for name in names if name not in _TOOLS), None)
    return None


def _cargo_sources(manifest: dict[str, Any]) -> list[str]:
    """All that Cargo needs to build the program again, with the other crates in the folder."""
    crates = ["."]
    with suppress(TypeError, AttributeError):
        needs = manifest.get("dependencies", {}).values()
        crates += [str(each.get("path", ".")) for each in needs if isinstance(each, dict)]
        crates += map(str, manifest.get("workspace", {}).get("members", []))
    inside = [Path(crate) for crate in crates if not crate.startswith(("/", ".."))]
    patterns = [str(crate / part) for crate in inside for part in ("src/**/*.rs", "Cargo.toml")]
    return [*dict.fromkeys(patterns), "Cargo.lock"]


def _single_source(root: Path) -> str | None:
    """One with a usual name, or else the folder's only C++ file, or only Python file."""
    usual = [name for name in _SOLUTIONS if (root / name).is_file()]
    kinds = [[path.name for path in root.glob(pattern)] for pattern in ("[!.]*.cpp", "[!.]*.py")]
    others = kinds[0] or kinds[1]
    return usual[0] if usual else others[0] if len(others) == 1 else None
