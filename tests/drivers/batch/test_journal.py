from random import Random

from drivers.batch.journal import Journal
from drivers.batch.sport import Job, Outcome

OUTCOMES = [
    Outcome(Job(("a", "Zoë"), 0), {"goals": [3, 1], "possession": [0.1, 0.9]}, {}),
    Outcome(Job(("Zoë", "a"), 1), {}, {1: "it hung\non line 5"}),
]


def written(path):
    journal = Journal(path, {}, fresh=False)
    for outcome in OUTCOMES:
        journal.add(outcome)
    return path.read_bytes()


def saved(path, content):
    path.write_bytes(content)
    return list(Journal(path, {}, fresh=False).saved.values())


def test_results_survive_an_editor_on_windows(tmp_path):
    path = tmp_path / "results.jsonl"
    assert saved(path, b"\xef\xbb\xbf" + written(path).replace(b"\n", b"\r\n\r\n")) == OUTCOMES


def test_an_altered_line_is_never_believed(tmp_path):
    path, random = tmp_path / "results.jsonl", Random(0)
    content = written(path)
    for place in range(content.index(b"\n") + 1, len(content)):
        slip = random.choice([b"", b"7", b"x", b"e999", b"\xff"])
        found = saved(path, content[:place] + slip + content[place + 1 :])
        assert all(outcome in OUTCOMES for outcome in found)


def test_other_json_costs_no_result(tmp_path):
    path = tmp_path / "results.jsonl"
    others = [b"3", b"[]", b"null", b'{"check": 1}', b"[" * 100_000, b"9" * 3_000_000]
    assert saved(path, b"\n".join([written(path), *others])) == OUTCOMES
