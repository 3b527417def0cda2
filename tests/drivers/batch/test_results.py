from random import Random

from drivers.batch.results import ResultsFile, read_results
from drivers.batch.sport import Job, Outcome

OUTCOMES = [
    Outcome(Job(("a", "Zoë"), 0), {"goals": [3, 1], "possession": [0.1, 0.9]}, {}),
    Outcome(Job(("Zoë", "a"), 1), {}, {1: "it hung\non line 5"}),
]


def written(path):
    results = ResultsFile(path, {}, fresh=False)
    for outcome in OUTCOMES:
        results.add(outcome)
    return path.read_bytes()


def saved(path, content):
    path.write_bytes(content)
    return list(ResultsFile(path, {}, fresh=False).saved.values())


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


def test_a_file_cut_anywhere_gives_all_its_whole_results_and_goes_on(tmp_path):
    path = tmp_path / "results.jsonl"
    content = written(path)
    for size in range(0, len(content), 7):
        whole = OUTCOMES[: content[: size + 1].count(b"}\n") - 1] if b"\n" in content[:size] else []
        assert saved(path, content[:size]) == whole
        written(path)
        assert read_results(path).outcomes == OUTCOMES


def test_a_run_that_was_replaced_adds_nothing_to_its_successors_file(tmp_path):
    path = tmp_path / "results.jsonl"
    old = ResultsFile(path, {}, fresh=False)
    old.add(OUTCOMES[0])
    ResultsFile(path, {}, fresh=True)
    old.add(OUTCOMES[1])
    assert read_results(path).outcomes == []
