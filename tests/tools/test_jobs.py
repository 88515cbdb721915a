import json
import os
import threading

import pytest

from showtable.tools.errors import InputError
from showtable.tools.jobs import Job, count_jobs, file_stem, read_jobs, read_outcomes, run_jobs


def jobs(*payloads):
    return [Job(str(i), payload) for i, payload in enumerate(payloads)]


def invert(job):
    return 1 / job.payload


@pytest.fixture
def log(tmp_path):
    return tmp_path / "out" / "results.jsonl"


def test_a_bad_item_fails_alone_and_only_it_is_tried_again(log):
    first = list(run_jobs(jobs(2, 0, 4), invert, log, workers=2))
    assert [o.result for o in first] == [0.5, None, 0.25]
    assert first[1].error == "ZeroDivisionError: division by zero"
    assert [o.reused for o in run_jobs(jobs(2, 0, 4), invert, log)] == [True, False, True]


def test_only_what_changed_is_redone_and_the_log_keeps_one_line_an_id(log):
    list(run_jobs(jobs(1, 2), invert, log))
    assert [o.reused for o in run_jobs(jobs(1, 4), invert, log)] == [True, False]
    assert [o.reused for o in run_jobs(jobs(1, 4), invert, log, intact=lambda r: r < 1)] == [False, True]
    assert [o.reused for o in run_jobs(jobs(1), invert, log, config="other")] == [False]
    assert [o.result for o in read_outcomes(log)] == [1, 0.25]
    assert [json.loads(line)["version"] for line in log.read_text().splitlines()] == [1, 1]


def test_a_line_cut_short_by_a_kill_is_redone(log):
    list(run_jobs(jobs(1, 2), invert, log))
    log.write_bytes(log.read_bytes()[:-9])
    assert [o.reused for o in run_jobs(jobs(1, 2), invert, log)] == [True, False]
    assert [o.result for o in read_outcomes(log)] == [1, 0.5]


@pytest.mark.parametrize("text", ['{"mine": 1}\n', '{"mine": 1}'])
def test_someone_elses_file_is_left_alone(text, tmp_path):
    (path := tmp_path / "results.jsonl").write_text(text)
    with pytest.raises(InputError, match="not a version 1 results file"):
        list(run_jobs(jobs(1), invert, path))
    assert path.read_text() == text


def test_jobs_overlap_and_come_back_in_order(log):
    second_ran = threading.Event()

    def work(job):
        return second_ran.wait(10) if job.id == "0" else second_ran.set()

    outcomes = run_jobs(jobs(1, 2), work, log, workers=2)
    assert [(o.id, o.result) for o in outcomes] == [("0", True), ("1", None)]


def test_input_is_read_lazily_and_work_begun_is_kept_on_an_early_stop(log):
    ran = []
    endless = (Job(str(i), i) for i in range(10**9))
    outcomes = run_jobs(endless, lambda job: ran.append(job.id), log)
    next(outcomes)
    outcomes.close()
    assert len(ran) < 10
    assert sorted(o.id for o in read_outcomes(log)) == sorted(ran)


class Exit:
    """Kills the process that unpickles it."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_crashed_process_fails_only_its_own_job(log):
    outcomes = run_jobs(jobs(1, Exit(), 3), len, log, workers=2, pool="processes")
    assert [bool(o.error) for o in outcomes] == [False, True, False]


def test_bad_lines_and_repeated_ids_fail_alone(tmp_path, log, capsys):
    path = tmp_path / "in.jsonl"
    path.write_text('{"id": 0}\n\n{oops\n[1]\n{"id": "0"}\n{"table": "x"}', encoding="utf-8-sig")
    outcomes = list(run_jobs(read_jobs(path), lambda job: 1, log, label="Work", total=count_jobs(path)))
    assert [(o.id, bool(o.error)) for o in outcomes] == [
        ("0", False), ("line-3", True), ("line-4", True), ("0", True), ("6", False),
    ]  # fmt: skip
    assert capsys.readouterr().err == "Work: 5/5, 3 failed\n"


def test_ids_become_safe_and_distinct_file_names():
    assert [file_stem(i) for i in ("12", "Sales 2024", "销售")] == ["12", "Sales 2024", "销售"]
    stems = [file_stem(i) for i in ("../x", "/x", "..", "a/b", "a\\b", "", "NUL", "x.p2", "x" * 999, "a\n")]
    assert len(set(stems)) == len(stems)
    assert all(len(stem) < 60 and stem.replace("-", "").replace("_", "").isalnum() for stem in stems)
