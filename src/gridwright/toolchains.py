"""How each judge builds and runs a source file, as data.

AtCoder's commands are those of its language update of 2025, and Kattis's those of its language
pages and of problemtools. Warnings, static linking and the judges' own libraries are left out.

A command is split into words, and then its fields are filled: `{source}` is a copy of the file in
the folder `{root}`, `{out}` an empty folder, and `{flags}` the user's own.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

SUFFIXES = {
    ".c": "c",
    **dict.fromkeys([".cc", ".cpp", ".cxx", ".c++", ".C"], "c++"),
    ".go": "go",
    ".java": "java",
    **dict.fromkeys([".py", ".py3"], "python"),
    ".rs": "rust",
}

# Flags that an older compiler would refuse: the first version that has each, and its fallback.
FALLBACKS = {
    "-std=c23": ((14,), "-std=c2x"),
    "-std=gnu++23": ((11,), "-std=gnu++2a"),
    "-ftrivial-auto-var-init=zero": ((12,), ""),
    "-lstdc++exp": ((14,), ""),
    **dict.fromkeys(["-fconstexpr-loop-limit=524288", "-fopenmp"], ((10,), "")),
    "--edition=2024": ((1, 85), "--edition=2021"),
}

# With a sanitizer: -O2 may delete a faulty write unseen, and undefined behaviour only prints.
SANITIZING = {"-O2": "-Og -fno-sanitize-recover=all"}

# A compiler's complaint about a library that a judge may have, and what to do about it.
JUDGES_LIBRARIES = {
    r"fatal error: '?(atcoder|boost|Eigen)/": "install it, and add -I with its folder to the flags",
    r"error.*(crate|import).*`(proconio|itertools|rand|num|ac_library|rustc_hash|superslice)": (
        "a single file has no crates; build it with Cargo, and run the binary"
    ),
}

# No judge sets these, and each can change a verdict, so a program does not inherit them.
UNSET_VARIABLES = frozenset(
    {
        *("PYTHONUNBUFFERED", "PYTHONOPTIMIZE", "PYTHONINSPECT", "PYTHONWARNINGS", "PYTHONDEVMODE"),
        *("PYTHONSAFEPATH", "PYTHONIOENCODING", "PYTHONINTMAXSTRDIGITS", "PYTHONTRACEMALLOC"),
        *("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "NODE_OPTIONS"),
        *("RUST_MIN_STACK", "GOGC", "GOMEMLIMIT", "_STDBUF_I", "_STDBUF_O"),
    }
)


@dataclass(frozen=True)
class Language:
    build: str
    run: str = "{out}/main"
    version: str = ""  # of the judge's compiler, where it is known
    retry: str = ""  # a flag for a second try, where the judge has an older standard too
    prepare: str = ""  # run once before the cases, with no input
    spare_mb: int = 0  # allowed above the memory limit, where the judge limits only the heap


@dataclass(frozen=True)
class Toolchain:
    judge: str
    languages: Mapping[str, Language] = field(hash=False, repr=False)


def _gcc(command: str, libraries: str = "") -> str:
    return (
        f"{command} -ffile-prefix-map={{root}}/= -o {{out}}/main {{source}} {{flags}} {libraries}"
    )


def _rustc(options: str) -> str:
    return f"rustc {options} -Copt-level=3 --crate-name=main -o {{out}}/main {{source}} {{flags}}"


def _python(interpreter: str, options: str = "") -> Language:
    check = f"{interpreter} -I -c {{check_syntax}} {{source}}"
    return Language(check, f"{interpreter} {options} {{flags}} {{source}}")


def _atcoder_python(interpreter: str, version: str) -> Language:
    python = _python(interpreter, "-X int_max_str_digits=0")
    return replace(python, version=version, prepare=f"{interpreter} {{source}} ONLINE_JUDGE")


_GO = "go build -trimpath -o {out}/main {flags} {source}"
_JAVAC = "javac -encoding UTF-8 -d {out} -cp {out} -sourcepath {root} {flags} {source}"
_ATCODER_JAVA = "java -Xmx{heap_mb}m -Xss{stack_mb}m -DONLINE_JUDGE=true -cp {out} {flags} {main}"

ATCODER = Toolchain(
    "AtCoder",
    {
        "c": Language(
            _gcc("gcc -O2 -std=c23 -march=native -DONLINE_JUDGE -DATCODER", "-lm"), version="14.2"
        ),
        "c++": Language(
            _gcc(
                "g++ -O2 -std=gnu++23 -march=native -DONLINE_JUDGE -DATCODER -pthread -fopenmp"
                " -ftrivial-auto-var-init=zero"
                " -fconstexpr-depth=1024 -fconstexpr-loop-limit=524288",
                "-lstdc++exp",
            ),
            version="15.2",
        ),
        "go": Language(_GO, version="1.25"),
        "java": Language(_JAVAC, _ATCODER_JAVA, version="24"),
        "python": _atcoder_python("python3", "3.13"),
        "pypy": _atcoder_python("pypy3", "3.11"),
        "rust": Language(_rustc("--edition=2024 --cfg=atcoder"), version="1.89"),
    },
)

KATTIS = Toolchain(
    "Kattis",
    {
        "c": Language(_gcc("gcc -O2 -std=gnu17", "-lm")),
        "c++": Language(_gcc("g++ -O2 -std=gnu++23 -pthread")),
        "go": Language(_GO),
        "java": Language(
            _JAVAC,
            "java -Dfile.encoding=UTF-8 -XX:+UseSerialGC -Xss64m -Xms{memory_mb}m -Xmx{memory_mb}m"
            " -cp {out} {flags} {main}",
            version="21",
            spare_mb=256,
        ),
        "python": _python("pypy3"),
        "pypy": _python("pypy3"),
        "rust": Language(_rustc("--edition=2021 -Ctarget-cpu=native")),
    },
)

# POJ and HDU publish little but their define. They take no Go, Python or Rust.
POJ = Toolchain(
    "POJ",
    {
        "c": Language(_gcc("gcc -O2 -DONLINE_JUDGE", "-lm"), retry="-std=gnu89"),
        "c++": Language(_gcc("g++ -O2 -std=gnu++23 -DONLINE_JUDGE"), retry="-std=gnu++98"),
        "go": Language(_GO),
        "java": Language(_JAVAC, _ATCODER_JAVA),
        "python": _python("python3"),
        "pypy": _python("pypy3"),
        "rust": Language(_rustc("--edition=2021")),
    },
)
