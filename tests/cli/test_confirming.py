"""New headers in `add`: with a terminal, without one, and next term."""

import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest
from click import testing
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from db.backup import restore_backup
from db.folder import Folder
from db.ingest import inventory
from db.ingest.hints import Hints
from db.ingest.saved_formats import SavedFormat, load_formats, save_formats
from db.schema.records import Report
from db.settings import Settings
from tests.doubts import COUNT, HEADER, SCALE, TYPED_SCALE, ask_about_surveys, survey
from tests.support import at_the_mode, exported, run_cli

HEADERS = tuple(HEADER.strip().split(","))
PLAIN = "course,term,responded,rating\nBIO 1,Fall 2025,20,4\n"
PROMPT = "Enter accepts"


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(testing._NamedTextIOWrapper, "isatty", lambda self: self.mode == "r")


def reports(folder):
    entries = [inventory.load(source, Settings()) for source in inventory.sources(folder)]
    return [record for entry in entries for record in entry.records if isinstance(record, Report)]


def ratings(folder):
    return sorted(report.rating for report in reports(folder))


def run_the_commands(folder, said):
    commands = [line for line in said.splitlines() if line.startswith("  coursebot ")]
    for command in commands:
        _, option, root, *rest = shlex.split(command)
        assert (option, root) == ("--data", str(folder.root))
        run_cli(folder, *rest)
    return commands


def test_new_headers_are_confirmed_once_and_plain_ones_never(empty, saved, terminal):
    saved("fall/b.csv", survey("Spring 2025"))
    saved("fall/plain.csv", PLAIN)
    said = run_cli(empty, "add", saved("fall/a.csv", survey()).parent, input="\n").stderr
    assert said.count(PROMPT) == 1
    assert ["rating", "Overall", "Rating", "4.5", "|", "3.25"] in map(str.split, said.splitlines())
    assert (len(reports(empty)), load_formats(empty)) == (5, {HEADERS: Hints()})
    assert PROMPT not in run_cli(empty, "add", saved("next.csv", survey("Fall 2024"))).stderr


def test_grades_take_one_line_and_comments_show_no_sample(empty, saved, terminal):
    grades = saved("g.csv", "Course Code,Semester,A,B,C,D,F\nART 1,Fall 2025,9,8,7,6,5\n")
    said = run_cli(empty, "add", grades, input="\n").stderr
    assert "grades A B C D F 9 8 7 6 5" in [" ".join(line.split()) for line in said.splitlines()]
    comments = saved("c.csv", "Course Code,Comments\nART 1,Xylophones were a joy to play here.\n")
    said = run_cli(empty, "add", comments, input="\n").stderr
    assert (PROMPT in said, "Xylophones" in said) == (True, False)


def test_all_questions_come_first_and_next_term_has_none(empty, saved, terminal, monkeypatch):
    ask_about_surveys(monkeypatch, SCALE, COUNT)
    said = run_cli(empty, "add", saved("a.csv", survey()), input="\n9\n2\n1\n\n").stderr
    assert said.index("Question 2") < said.index("Answer 1")
    assert (said.count("will not do"), ratings(empty)) == (2, [1.5, 2.75])
    said = run_cli(empty, "add", saved("b.csv", survey("Fall 2024"))).stderr
    assert "formats.yaml has answers" in said
    assert ratings(empty) == [1.5, 1.5, 2.75, 2.75]


def test_an_answer_with_no_choices_is_typed(empty, saved, terminal, monkeypatch):
    ask_about_surveys(monkeypatch, TYPED_SCALE)
    said = run_cli(empty, "add", saved("a.csv", survey()), input="high\n0-5\n\n").stderr
    assert ("expected the worst" in said, ratings(empty)) == (True, [3.6, 4.6])


def test_a_correction_wins_over_an_option_and_is_saved(empty, saved, terminal):
    given = ["--column", "Overall Rating=rating"]
    typed = "c\nrecommend\nOverall Rating\nc\ntitle\nnone\n\n"
    run_cli(empty, "add", saved("a.csv", survey()), *given, input=typed)
    report = reports(empty)[0]
    assert (report.rating, report.recommend, report.title) == (None, 4.5, "")
    columns = {"Overall Rating": "recommend", "Course Title": "ignore"}
    assert load_formats(empty) == {HEADERS: Hints(columns=columns)}


def test_a_typed_answer_that_is_refused_can_be_given_again(empty, saved, terminal, monkeypatch):
    ask_about_surveys(monkeypatch, COUNT)
    said = run_cli(empty, "add", saved("a.csv", survey()), input="Responses=respnded\n1\n\n").stderr
    assert "Did you mean responded" in said
    assert load_formats(empty)[HEADERS].columns == {"Responses": "responded"}


def test_a_skipped_table_is_neither_added_nor_saved(empty, saved, terminal):
    saved("fall/plain.csv", PLAIN)
    path = saved("fall/a.csv", survey())
    said = run_cli(empty, "add", path.parent, input="s\n").stderr
    assert [line for line in said.splitlines() if "Skipped" in line] == [
        "Skipped fall/a.csv, as you chose."
    ]
    assert (ratings(empty), empty.formats.exists()) == ([4], False)
    assert "Nothing was added" in run_cli(empty, "add", path, input="s\n", ok=False).stderr


def test_a_saved_format_can_be_reviewed(empty, saved, terminal):
    run_cli(empty, "add", path := saved("a.csv", survey()), input="\n")
    run_cli(empty, "add", path, "--review", input="c\ntitle\nnone\n\n")
    assert load_formats(empty)[HEADERS].columns == {"Course Title": "ignore"}


def test_with_no_terminal_a_table_without_questions_is_added_and_not_accepted(empty, saved):
    assert PROMPT not in run_cli(empty, "add", saved("a.csv", survey())).stderr
    assert (ratings(empty), empty.formats.exists()) == ([3.25, 4.5], False)


def test_with_no_terminal_the_error_has_a_command_that_works(empty, saved, monkeypatch):
    ask_about_surveys(monkeypatch, SCALE, COUNT)
    path = saved("Ana's $file.csv", survey(term=""))
    said = run_cli(empty, "add", path, "--term", "Fall 2024", ok=False).stderr
    assert (SCALE.doubt in said, COUNT.doubt in said, reports(empty)) == (True, True, [])
    assert len(run_the_commands(empty, said)) == 1
    assert [(r.rating, r.term) for r in reports(empty)] == [(4.5, 20244), (3.25, 20244)]


def test_a_folders_command_adds_only_what_was_skipped(empty, saved, monkeypatch):
    ask_about_surveys(monkeypatch, SCALE)
    saved("fall/plain.csv", PLAIN)
    saved("fall/b.csv", survey("Fall 2024"))
    said = run_cli(empty, "add", saved("fall/a.csv", survey()).parent).stderr
    assert ratings(empty) == [4]
    assert len(run_the_commands(empty, said)) == 1
    assert (ratings(empty), list(load_formats(empty))) == ([3.25, 3.25, 4, 4.5, 4.5], [HEADERS])


def test_only_what_lasts_is_saved_and_only_for_its_own_table(empty, saved):
    saved("fall/b.csv", "course,responded,Q7\nBIO 1,20,4.5\n")
    path = saved("fall/a.csv", "course,responded,Q8\nART 1,20,4.5\n").parent
    given = ["--term", "Fall 2025", "--column", "Q7=rating", "--column", "q8=recommend"]
    run_cli(empty, "add", path, *given, "--dry-run")
    assert not empty.formats.exists()
    run_cli(empty, "add", path, *given)
    assert load_formats(empty) == {
        ("course", "responded", "Q7"): Hints(columns={"Q7": "rating"}),
        ("course", "responded", "Q8"): Hints(columns={"q8": "recommend"}),
    }


def test_a_copied_file_follows_the_formats_as_they_change(empty):
    empty.sources.mkdir(parents=True)
    (empty.sources / "a.csv").write_text(survey())
    empty.config.write_text("encoder: none")
    for scale, rating in (("1-5", "4.5"), ("5-1", "1.5")):
        empty.formats.write_text(f"- headers: [{HEADER.strip()}]\n  scale: {scale}\n")
        with at_the_mode():
            run_cli(empty, "build")
        assert exported(empty, "offerings")[0]["rating"] == rating


def test_formats_are_backed_up(empty, saved, tmp_path):
    run_cli(empty, "add", saved("a.csv", survey()), "--scale", "1-6")
    run_cli(empty, "backup", tmp_path / "b.zip")
    restore_backup(restored := Folder(tmp_path / "restored"), tmp_path / "b.zip")
    assert load_formats(restored) == {HEADERS: Hints.of(scale="1-6")}


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("- headers: [a\n", "formats.yaml line 2"),
        ("headers: [a]", "expected a list of entries"),
        ("- headers: a, b", "entry 1: headers: expected a list"),
        ("- headers: [a]\n  colums: {}", "did you mean columns"),
        ("- headers: [a]\n  term: Fall 2024", "no key `term`"),
        ("- headers: [a]\n  columns: [a]", "columns: expected indented lines"),
        ("- headers: [a]\n  scale: [1, 6]", "scale: expected text"),
        ("- headers: [a]\n- headers: [b]\n  grades: high", "entry 2: grades has “high”"),
        ("- headers: [a]\n  term_codes: {1: soon}", "term_codes has “1=soon”"),
        ("- headers: [a]\n- headers: [a]", "the same headers"),
    ],
)
def test_a_mistake_in_the_formats_is_named(empty, saved, text, error):
    empty.root.mkdir()
    empty.formats.write_text(text)
    assert error in run_cli(empty, "add", saved("a.csv", PLAIN), ok=False).stderr
    assert empty.formats.read_text() == text


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(max_size=8) | st.sampled_from(["no", "007", "~", "a: #b"]), min_size=1))
def test_any_headers_and_answers_come_back_as_they_were_saved(empty, headers):
    empty.root.mkdir(exist_ok=True)
    empty.formats.unlink(missing_ok=True)
    said = Hints.of(
        term="02=Fall 2024", scale="-2-2", grades="A+=4.3, F=0", query='SELECT "a"\nFROM file'
    ).then(Hints(columns=dict.fromkeys(headers, "rating:0-10")))
    save_formats(empty, {tuple(headers): SavedFormat(said, "")})
    assert load_formats(empty) == {tuple(headers): said}


def test_writers_at_once_lose_nothing(empty):
    empty.root.mkdir()
    said = [{("a",): SavedFormat(Hints(columns={str(n): "ignore"}), "")} for n in range(12)]
    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(save_formats, [empty] * len(said), said))
    assert len(load_formats(empty)["a",].columns) == len(said)
