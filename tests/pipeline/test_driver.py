from collections import Counter

from bot.pipeline import cache, driver
from bot.pipeline.stage import stages
from db.folder import Folder
from tests.support import exported, run_cli


def small_campus(root):
    (folder := Folder(root)).sources.mkdir(parents=True)
    (folder.sources / "a.csv").write_text("course,rating\nART 1,4.5\n")
    return folder


def test_each_table_that_is_read_has_one_writer():
    writers = Counter(row for stage in stages() for row in stage.writes)
    assert {writers[row] for stage in stages() for row in (*stage.reads, *stage.writes)} == {1}


def test_the_order_follows_from_what_stages_read_and_write(tmp_path, monkeypatch):
    monkeypatch.setattr(driver, "stages", lambda: stages()[::-1])
    run_cli(folder := small_campus(tmp_path), "build")
    assert exported(folder, "offerings")[0]["rating"] == "4.5"


def test_upgrading_a_library_redoes_the_build(tmp_path, monkeypatch):
    run_cli(folder := small_campus(tmp_path), "build")
    assert run_cli(folder, "build").stderr.endswith("\nNothing changed.\n")
    versions = cache.library_versions()
    assert {"pandas", "pymc", "scikit-learn", "vadersentiment"} <= versions.keys()
    monkeypatch.setattr(cache, "library_versions", lambda: versions | {"pymc": "99"})
    monkeypatch.setattr(driver, "software_digest", cache.software_digest.__wrapped__)
    assert "Fitting polarity" in run_cli(folder, "build").stderr
