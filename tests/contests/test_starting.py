import shlex

import pytest

from gridwright import contests
from gridwright.contests.definition import parse_definition
from gridwright.errors import InputError

BUILT = "tools/target/release/"
VIS = 'fn main() { println!("Score = {}", s); std::fs::write("vis.html", &page); }'
GEN = "#[derive(Parser)] struct Cli { seeds: String }\nfn main() { File::open(&cli.seeds); }"
STARTS = "let command = std::env::args().nth(1); Command::new(command).spawn();"


@pytest.fixture
def initialized(tmp_path):
    """The definition that `init` writes in a folder of Cargo tools and these files."""

    def initialized(files):
        usual = {"tools/Cargo.toml": "", "tools/src/bin/gen.rs": GEN, "tools/src/bin/vis.rs": VIS}
        for name, text in (usual | files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        contests.init(tmp_path, better="less", time_limit=3)
        return parse_definition((tmp_path / "gridwright.toml").read_text())

    return initialized


def test_the_usual_tools_are_recognised(initialized):
    rules = initialized({})
    assert (rules.better, rules.time_limit, rules.program) == (-1, 3, None)
    assert rules.tools.build[:3] == ("cargo", "build", "--release")
    assert rules.tools.gen == (f"{BUILT}gen", "{seeds}")
    assert rules.tools.score == (f"{BUILT}vis", "{input}", "{output}")
    assert (rules.tools.picture, rules.tools.tester) == ("vis.html", ())


def test_the_oldest_generator_and_a_vis_that_no_longer_draws(initialized):
    files = {
        "tools/src/bin/gen.rs": "for line in std::io::stdin().lock().lines() {}",
        "tools/src/bin/vis.rs": 'println!("Score = 1");\n  // std::fs::write("vis.html", &page);',
    }
    tools = initialized(files).tools
    assert (tools.gen, tools.picture) == ((f"{BUILT}gen",), None)


@pytest.mark.parametrize(
    ("name", "source", "command"),
    [
        ("src/bin/tester.rs", STARTS, f"{BUILT}tester {{command}}"),
        (
            "src/bin/tester.rs",
            f'eprintln!("Usage: {{}} <input> <command>"); {STARTS}',
            f"{BUILT}tester {{input}} {{command}}",
        ),
        ("tester.py", "subprocess.Popen(sys.argv[1:])", "python3 tools/tester.py {command}"),
        ("tester.sh", '"$@"', "sh tools/tester.sh {command}"),
        ("src/bin/tester.rs", 'Command::new("cargo").args(["run"])', ""),  # a batch runner
        ("src/bin/tester.rs", 'let command = "cargo"; Command::new(command)', ""),
        ("tester.py", 'subprocess.run([sys.executable, "main.py"])', ""),
        ("tester.py", 'Popen(" ".join(sys.argv[1:]))', "python3 tools/tester.py {command}"),
        ("tester.cpp", "execvp(argv[1], argv + 1);", "tools/tester {command}"),
    ],
)
def test_only_a_tester_that_starts_a_given_program_interacts(initialized, name, source, command):
    assert initialized({f"tools/{name}": source}).tools.tester == tuple(command.split())


@pytest.mark.parametrize(
    ("files", "run", "build"),
    [
        ({"main.cpp": "", "plot.py": ""}, "main.cpp", ""),
        ({"main.py": ""}, "main.py", ""),
        ({"my solver.cpp": ""}, "my solver.cpp", ""),
        ({"Cargo.toml": '[package]\nname = "a"', "src/main.rs": ""}, "target/release/a", "--bin a"),
        ({"Cargo.toml": '[package]\n[[bin]]\nname = "b"'}, "target/release/b", "--bin b"),
    ],
)
def test_the_solution_is_recognised(initialized, files, run, build):
    program = initialized(files).program
    assert program.run == (run,)
    assert build in shlex.join(program.build)
    assert bool(program.build) == bool(program.sources) == bool(build)


def test_a_tester_may_leave_the_work_to_its_library(initialized):
    files = {"tools/src/bin/tester.rs": "fn main() { tools::run() }", "tools/src/lib.rs": STARTS}
    assert initialized(files).tools.tester == (f"{BUILT}tester", "{command}")


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ('println!("{}", score(&input, &output));', "7 is out of range\n12\n"),
        ('println!("{score}");', "12"),
        ('eprintln!("Total score: {}", total);', "Total score: 12\n"),
        ('println!("score={}", total);', "score=12"),
        ("tools::main()", "7\nScore = 12"),
    ],
)
def test_a_score_is_read_as_the_tool_prints_it(initialized, source, printed):
    pattern = initialized({"tools/src/bin/vis.rs": source}).tools.score_pattern
    assert pattern.findall(printed) == ["12"]


def test_a_solution_may_lie_inside_the_tools_own_project(tmp_path):
    (tmp_path / "src/bin").mkdir(parents=True)
    files = {
        "Cargo.toml": "",
        "src/bin/gen.rs": GEN,
        "src/bin/vis.rs": VIS,
        "a.cpp": "",
        "b.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    contests.init(tmp_path, better="less")
    rules = parse_definition((tmp_path / "gridwright.toml").read_text())
    assert (rules.tools.score[0], rules.program.run) == ("target/release/vis", ("a.cpp",))


def test_every_crate_that_cargo_needs_is_kept(initialized):
    manifest = """package.name = "a"
    workspace.members = ["tools"]
    dependencies = { rand = "0.8", mine.path = "./lib", far.path = "../far" }"""
    sources = initialized({"Cargo.toml": manifest, "src/main.rs": ""}).program.sources
    crates = [
        crate + part for crate in ("", "lib/", "tools/") for part in ("src/**/*.rs", "Cargo.toml")
    ]
    assert list(sources) == [*crates, "Cargo.lock"]


def test_tools_in_cpp_are_built(tmp_path):
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/vis.cpp").write_text(
        'extern "C" int puts(const char*);\nint main() { puts("Score = 4"); }'
    )
    contests.init(tmp_path, better="less")
    assert contests.load(tmp_path).judge("1\n", "").score == 4


def test_each_example_in_the_template_is_right_once_uncommented(tmp_path):
    assumed = contests.init(tmp_path, better="more")
    assert any("fill in score" in sentence for sentence in assumed)
    rules = parse_definition((tmp_path / "gridwright.toml").read_text().replace("\n# ", "\n"))
    assert all([rules.features, rules.tools.gen, rules.tools.score, rules.program.sources])


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "gridwright.toml").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        contests.init(tmp_path, better="more")
    assert (tmp_path / "gridwright.toml").read_text() == "mine"
