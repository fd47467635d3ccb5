import pytest
from PIL import Image, ImageSequence

from gridwright.errors import InputError
from gridwright.problem import Replay, Result, Verdict
from gridwright.viewer.page import Play
from gridwright.viewer.saving import save_view

SHADE = 15  # further apart than a GIF's palette ever moves a colour


def colour_of(step):
    return step // 16 * SHADE, step % 16 * SHADE, 255


def step_of(colour):
    return 16 * round(colour[0] / SHADE) + round(colour[1] / SHADE)


def play(last_step, *, cells=10, name="play", caption="Step {}"):
    """A board whose colour tells its step."""
    replay = Replay(
        package="",
        last_step=last_step,
        steps_per_second=10,
        columns=cells,
        rows=cells,
        caption=caption.format,
        data=dict,
        draw=lambda step, scale: Image.new("RGB", (cells * scale,) * 2, colour_of(step)),
    )
    return Play(name, Result(Verdict.AC, 1, "fine"), replay)


def steps_shown(path, across=0.5):
    with Image.open(path) as picture:
        spot = int(picture.width * across), picture.height // 2
        return [
            step_of(frame.convert("RGB").getpixel(spot))
            for frame in ImageSequence.Iterator(picture)
        ]


@pytest.mark.parametrize(
    ("name", "last_step", "options", "steps"),
    [
        ("a.png", 7, {}, [7]),
        ("a.png", 7, {"step": 0}, [0]),
        ("a.gif", 0, {}, [0]),
        ("a.gif", 3, {}, [0, 1, 2, 3]),
        ("a.gif", 7, {"stride": 3}, [0, 3, 6, 7]),
        ("a.gif", 7, {"stride": 2, "step": 4}, [0, 2, 4]),
        ("a.gif", 7, {"stride": 10**400}, [0, 7]),
        ("a.gif", 101, {"scale": 4}, [*range(0, 101, 2), 101]),
    ],
)
def test_the_steps_shown(tmp_path, name, last_step, options, steps):
    save_view(tmp_path / name, "", "", [play(last_step)], **options)
    assert steps_shown(tmp_path / name) == steps


def test_the_shorter_of_two_plays_waits_at_its_end(tmp_path):
    save_view(tmp_path / "a.gif", "", "", [play(1), play(3)])
    assert steps_shown(tmp_path / "a.gif", 0.25) == [0, 1, 1, 1]
    assert steps_shown(tmp_path / "a.gif", 0.75) == [0, 1, 2, 3]


def test_the_caption_is_drawn_and_any_name_fits(tmp_path):
    name = "\udcff\x1b\n\N{SNOWMAN}" + "W" * 5000
    for caption in "ab":
        save_view(tmp_path / f"{caption}.png", "", "", [play(1, name=name, caption=caption)])
    with Image.open(tmp_path / "a.png") as first, Image.open(tmp_path / "b.png") as second:
        assert max(first.size) < 700
        assert first.tobytes() != second.tobytes()


@pytest.mark.parametrize(
    ("shown", "options", "complaint"),
    [
        (play(5), {"step": 6}, "from 0 to 5"),
        (play(5, cells=100), {"scale": 41}, "from 1 to 40"),
        (play(2000), {"stride": 1, "scale": 1}, "`stride` 2 or more.* 2,000 frames"),
        (play(100, cells=100), {"stride": 1, "scale": 40}, "`stride` 4 or more"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, shown, options, complaint):
    (tmp_path / "a.gif").write_text("old")
    with pytest.raises(InputError, match=complaint):
        save_view(tmp_path / "a.gif", "", "", [shown], **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["none.html", "none.gif", "none.png"])
def test_no_plays_are_refused(tmp_path, name):
    with pytest.raises(InputError, match="`plays` to hold at least one"):
        save_view(tmp_path / name, "title", "subtitle", [])
