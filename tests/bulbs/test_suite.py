from collections import Counter
from hashlib import sha256

from gridwright.bulbs import Kind, format_room, generate
from gridwright.bulbs.suite import contest_rooms

ROOMS = dict(contest_rooms())


def test_the_suite_is_the_same_in_every_release():
    text = "".join(f"{label}\n{format_room(room)}" for label, room in ROOMS.items())
    digest = "3368a8b0a70ebdbaa59d78235e71eaac4214f6122be07b448d42dff10bf111a8"
    assert sha256(text.encode()).hexdigest() == digest


def test_its_rooms_are_distinct_and_fill_the_groups():
    sizes = Counter(room.size for room in set(ROOMS.values()))
    assert sizes == {3: 17, 7: 1, 8: 1, 9: 1, 10: 38, 100: 38}


def test_a_label_says_how_to_generate_its_room():
    for label, room in ROOMS.items():
        seed, size, *words = label.split("-")
        bias = float(words.pop()) if words[-1][0].isdigit() else None
        kind = Kind("-".join(words))
        assert generate(int(seed), size=int(size[1:]), kind=kind, bias=bias) == room
