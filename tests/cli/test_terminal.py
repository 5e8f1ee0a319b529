import json
from pathlib import Path

from tests.support import run_cli


def test_the_demo_answers_commands_presses_buttons_and_tags_a_plain_line(folder):
    lines = ["/course cs125", "1", "can we bring a cheat sheet to the midterm exam?", "lol nice"]
    said = run_cli(folder, "demo", input="\n".join(lines)).stdout
    assert "CS 124: Data Structures and Algorithms\nAbout" in said
    assert "Fictional" in said
    assert said.index("Tagged: exam") < said.index("Not tagged.")


def test_the_demo_keeps_out_of_real_data(empty, saved):
    run_cli(empty, "add", saved("a.csv", "course,rating\nART 1,4\n"))
    assert "holds other data" in run_cli(empty, "demo", ok=False).stderr


def test_ask_gives_json_and_saves_the_chart(folder):
    reply = json.loads(run_cli(folder, "ask", "/polarity CS124", "--json").stdout)
    assert reply["title"] == "CS 124: polarity"
    assert Path(reply["chart"]["path"]).read_bytes().startswith(b"\x89PNG")


def test_ask_succeeds_whenever_the_bot_replies(folder, empty):
    assert "No course matches" in run_cli(folder, "ask", "/course zzzz").stdout
    assert "no course data yet" in run_cli(empty, "ask", "/course CS124").stdout


def test_the_demo_leads_through_a_card_a_question_a_search_a_timetable_and_a_review(folder):
    _, *steps = run_cli(folder, "demo", input="\n" * 6).stdout.split("\n> ")
    card, question, search, timetable, review = steps
    assert "h a week" in card and "Press Enter for /ask" in card
    assert "the curve is generous" in question
    assert "Recommended: “birds nature”" in search and "BIO 115" in search
    assert "Timetable 1 of" in timetable
    assert "public and anonymous" in review and "Undo" in review and "That is the tour" in review


def test_help_and_a_missing_button_are_not_taken_for_questions(folder):
    said = run_cli(folder, "chat", input="help\n99\n").stdout
    assert "For everyone" in said and "There is no button 99." in said
    assert "Not tagged" not in said
