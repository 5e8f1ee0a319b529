import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.errors import SourceError
from db.ingest.files import File
from db.ingest.formats import ed, piazza
from db.ingest.recognition import read_path
from db.schema.records import Post
from db.settings import Settings


def piazza_post(**changes):
    history = [
        {"subject": "Lens &amp; prism", "content": "<p>Which<br>one?</p><script>x()</script>"},
        {"subject": "An older version", "content": "draft"},
    ]
    post = {"nr": 1, "status": "active", "folders": ["hw1"], "tags": ["hw1", "student"]}
    return post | {"history": history, "children": [{"subject": "A reply"}]} | changes


def ed_thread(**changes):
    thread = {"title": "Orbits", "text": "Due when?", "category": "General", "private": False}
    return thread | {"user": {"name": "Ada Quill", "role": "student"}} | changes


@pytest.fixture
def read(tmp_path):
    def read(*files):
        for number, content in enumerate(files):
            text = content if isinstance(content, str) else json.dumps(content)
            (tmp_path / f"{number}.json").write_text(text)
        return read_path(tmp_path, Settings())

    return read


@pytest.mark.parametrize(
    "export", [piazza_post(), [piazza_post()], {"result": piazza_post(), "error": None}]
)
def test_piazza_gives_the_latest_version_as_plain_text(read, export):
    assert read(export).records == [Post("hw1", "Lens & prism\nWhich one?", "student")]


def test_a_piazza_post_counts_for_each_folder(read):
    found = read(piazza_post(folders=["hw1", "exam"], tags=["instructor-note"]))
    assert [(p.tag, p.role) for p in found.records] == [
        ("hw1", "instructor"),
        ("exam", "instructor"),
    ]


def test_private_and_unfiled_posts_are_left_out_and_counted(read):
    to_staff = piazza_post(config={"feed_groups": "instr_abc,xyz"})
    found = read([piazza_post(), piazza_post(status="private"), to_staff, piazza_post(folders=[])])
    assert len(found.records) == 1
    assert "2 private and 1 empty or unfiled" in found.remarks[0]


def test_unusable_files_are_named_and_the_rest_go_on(read):
    failed = {"result": None, "error": "No such post"}
    found = read(piazza_post(), failed, '{"nr": ', piazza_post(history=None), "[" * 100_000)
    assert len(found.records) == 1
    assert [problem.split(":")[0][-6:] for problem in found.problems] == [
        f"{number}.json" for number in range(1, 5)
    ]


def test_ed(read):
    staff = ed_thread(category="Labs", user={"role": "admin"})
    found = read([ed_thread(), ed_thread(private=True), staff])
    assert found.records == [
        Post("General", "Orbits\nDue when?", "student"),
        Post("Labs", "Orbits\nDue when?", "instructor"),
    ]


KEYS = st.sampled_from([*piazza_post(), *ed_thread(), "result", "subject", "content", "config"])
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=8) | st.just("\ud800<b>"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_damage_gives_posts_or_a_plain_error(damage):
    for reader, sound in ((piazza, piazza_post()), (ed, ed_thread())):
        try:
            posts = reader.read(File("a.json", json.dumps([sound | damage]).encode()), print)
        except SourceError:
            continue
        assert all(post.tag.encode() and post.content.encode() for post in posts or ())


@pytest.mark.parametrize("role", ["admin", "staff", "tutor", "mentor"])
def test_eds_api_is_read_with_its_subcategories_and_roles(read, role):
    thread = {"title": "Orbits", "document": "Due when?", "category": "Sets", "subcategory": "PS1"}
    users = [{"id": 7, "role": "user", "course_role": role}]
    listed = {"threads": [thread | {"user_id": 7}, thread | {"is_private": True}], "users": users}
    alone = {"thread": thread | {"user": {"role": "admin", "course_role": "student"}}}
    roles = ("instructor", "student")
    assert read(listed, alone).records == [Post("Sets/PS1", "Orbits\nDue when?", r) for r in roles]


def test_an_instructors_piazza_download_is_read_if_it_has_topics(read):
    post = {
        "id": "a",
        "thread_id": "a",
        "parent_id": None,
        "subject": "Lens",
        "content": "<p>Why?</p>",
    }
    reply = post | {"id": "b", "parent_id": "a", "folders": ["hw1"]}
    users = [{"name": "Ada Quill", "email": "ada@example.edu"}]
    unfiled = read(users, [post, reply])
    assert "not a Q report, a forum export or a known table" in unfiled.problems[0]
    assert "1 posts but no folders" in unfiled.problems[1]
    filed = read(users, [post | {"tags": ["hw1", "student"]}, reply])
    assert filed.records == [Post("hw1", "Lens\nWhy?", "student")]
    assert "does not mark private posts" in filed.remarks[0]


@pytest.mark.parametrize(
    ("cell", "tags"),
    [
        ("exam, logistics", ["exam", "logistics"]),
        ("exam;logistics;", ["exam", "logistics"]),
        ("['exam', 'logistics']", ["exam", "logistics"]),
        ("Sets, maps and trees", ["Sets, maps and trees"]),
        ("Sorting (merge, quick)", ["Sorting (merge, quick)"]),
    ],
)
def test_a_cell_may_list_several_tags(tmp_path, cell, tags):
    (file := tmp_path / "posts.csv").write_text(f'tag,content\n"{cell}",When is it?\n')
    assert [post.tag for post in read_path(file, Settings()).records] == tags
