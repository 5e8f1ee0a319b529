"""Reading saved Q report pages, beside BeautifulSoup's html.parser merely parsing them."""

from contextlib import suppress

from bs4 import BeautifulSoup

from benchmarks.timing import SHARED_DATA, side_by_side
from db.errors import SourceError
from db.ingest.files import File, files_in
from db.ingest.harvard import q_page

EVERY = 10


def read(pages: list[File]) -> None:
    for page in pages:
        with suppress(SourceError):
            q_page.read(page, print)


def main() -> None:
    pages = list(files_in(SHARED_DATA / "qguide" / "pages"))[::EVERY]
    side_by_side(
        f"{len(pages)} pages",
        lambda: read(pages),
        lambda: [BeautifulSoup(page.data.decode(), "html.parser").title for page in pages],
        rounds=3,
    )


if __name__ == "__main__":
    main()
