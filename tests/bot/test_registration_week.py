"""A student at a real campus registers, through the real chat libraries."""

import re
import shutil

import pytest

from db.folder import Folder

pytestmark = pytest.mark.real_data


async def test_a_sophomore_with_a_job_gets_four_courses_in_six_messages(
    host, chat, ucsd_folder, tmp_path
):
    ignored = shutil.ignore_patterns("state.db*")
    await host(Folder(shutil.copytree(ucsd_folder.root, tmp_path / "ucsd", ignore=ignored)))
    student = chat.student

    await chat.ask(student, "coursebot profile", year="sophomore", busy="Tue Thu 1-5pm")
    wishes = "cse 12 with cao, math 20c with yin, cse20, no fridays, winter 2025"
    plan = await chat.ask(student, "plan", courses=wishes)
    assert "No timetable fits. With “no Fri”" in plan.text
    plan = await chat.press(student, plan, "Any time")
    gaps = await chat.press(student, plan, "Fill a gap")
    assert "These avoid your busy times." in gaps.text
    offered = await chat.press(student, gaps, "Add to plan")
    plan = await chat.press(student, offered, next(b for b in offered.buttons if b[:4] == "Add "))

    assert "Everything fits" in plan.text
    assert re.search(r"Class numbers: 788668(, \d{6}){3}\.", plan.text)
    assert all(each in plan.text for each in ("Yingjun Cao", "Wei Yin", "SOLIS 107", "credits"))
    classes = plan.text.partition("Your profile has you busy")[0]
    on_work_days = re.findall(r"(?:Tue|Thu) (\d+):\d\d([ap])m–(\d+):\d\d([ap])m", classes)
    for start, half, end, end_half in on_work_days:
        first, last = (int(h) % 12 + 12 * (m == "p") for h, m in [(start, half), (end, end_half)])
        assert last < 13 or first >= 17
