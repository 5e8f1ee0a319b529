"""Sizes past which input is refused. Each is well above real use."""

MEGABYTE = 2**20

# Together these keep `add` within 2 GB of memory.
FILE_BYTES = 256 * MEGABYTE
JSON_BYTES = 64 * MEGABYTE  # Parsed, it can take 24 times as much.
JSON_DEPTH = 24
JSON_CELLS = 20_000_000  # Once it is flattened.
PAGE_BYTES = 8 * MEGABYTE
TABLE_ROWS = 500_000
TABLE_COLUMNS = 500
RATING_ROWS = 3_000_000
CELL_CHARACTERS = 100_000
LINE_CHARACTERS = 1_000_000

WORKBOOK_CELLS = 10_000_000
# What opening any workbook may take, and how that grows with its unpacked size.
WORKBOOK_MEMORY = 256 * MEGABYTE
WORKBOOK_MEMORY_A_BYTE = 32
WORKBOOK_MOST_MEMORY = 1536 * MEGABYTE
WORKBOOK_SECONDS = 10.0  # Of the processor's time, so a busy machine refuses no more.
WORKBOOK_BYTES_A_SECOND = MEGABYTE

QUERY_CELLS = 10_000_000  # In its table, and in its result.
QUERY_MEMORY = 512 * MEGABYTE  # SQLite's, the table included.
QUERY_SECONDS = 20.0  # Of the processor's time.

UPLOAD_BYTES = 50 * MEGABYTE
UNPACKED_BYTES = 2048 * MEGABYTE
ARCHIVE_MEMBERS = 100_000
ARCHIVE_DEPTH = 2
COMMAND_CHARACTERS = 2_000
MESSAGE_CHARACTERS = 40_000

REVIEWS_A_DAY = 10  # Written or edited, by one person.
REVIEW_CHARACTERS = 800
REVIEW_HOURS = 80

# For one tagger trained in chat: several years of a large course. More goes through `add`.
EXAMPLES = 50_000
EXAMPLE_CHARACTERS = 5_000_000


def size(limit: int) -> str:
    return f"{limit // MEGABYTE:,} MB"
