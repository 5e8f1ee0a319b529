import re
from pathlib import Path

import pytest

from scripts.reference import page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def leads_somewhere(link, source):
    name, _, anchor = link.partition("#")
    target = source.parent / (name or source.name)
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
    return anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_the_reference_has_every_command_as_it_is_declared():
    assert (ROOT / "docs/commands.md").read_text(encoding="utf-8") == page() + "\n", (
        "make reference"
    )


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_page_is_listed_in_the_readme_and_its_links_lead_somewhere(path):
    assert path == PAGES[0] or f"docs/{path.name}" in PAGES[0].read_text(encoding="utf-8")
    links = re.findall(r"\]\((?!http)([^)]+)\)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(link, path)] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_code_that_a_page_names_is_there(path):
    text = path.read_text(encoding="utf-8")
    named = re.findall(r"`((?:bot|db|handlers|models|tests|benchmarks|scripts)/[\w/.]*)`", text)
    assert [name for name in named if "textbooks" not in name and not (ROOT / name).exists()] == []
