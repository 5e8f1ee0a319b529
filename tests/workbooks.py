"""Workbooks in each format, from {(row, column): text}, counted from zero."""

import io
import re
import struct
import zipfile
from itertools import groupby

import openpyxl
import xlwt

from tests.db.test_files import zipped


def cells_of(rows):
    return {(r, c): text for r, row in enumerate(rows) for c, text in enumerate(row)}


def xlsx(cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for (row, column), text in cells.items():
        book.active.cell(row + 1, column + 1, text)
    book.save(file)
    return file.getvalue()


def edited(book, pattern, replacement):
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    changed = {name: re.sub(pattern, replacement, part) for name, part in parts.items()}
    assert changed != parts
    return zipped(changed)


def with_dimension(book, element):
    return edited(book, rb"<dimension [^>]*>", element)


def xls(cells):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet")
    for (row, column), text in cells.items():
        sheet.write(row, column, text)
    book.save(file)
    return file.getvalue()


def xlsb(cells):
    def record(kind, body=b""):
        name = bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])
        return name + bytes([len(body)]) + body

    def string(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    row_header, cell_string, dimension, begin_data, end_data = 0, 6, 148, 145, 146
    end_sheet, sheet_entry, end_sheets, end_book = 130, 156, 144, 132
    sheet = record(dimension, bytes(16)) + record(begin_data)
    for (row, column), text in sorted(cells.items()):
        sheet += record(row_header, struct.pack("<I", row) + bytes(13))
        sheet += record(cell_string, struct.pack("<II", column, 0) + string(text))
    book = record(sheet_entry, struct.pack("<II", 0, 1) + string("rId1") + string("Sheet"))
    relation = (
        '<Relationships><Relationship Id="rId1" Target="{}" Type="http://schemas.openxmlformats.org'
        '/officeDocument/2006/relationships/{}"/></Relationships>'
    )
    return zipped(
        {
            "_rels/.rels": relation.format("xl/workbook.bin", "officeDocument"),
            "xl/workbook.bin": book + record(end_sheets) + record(end_book),
            "xl/_rels/workbook.bin.rels": relation.format("worksheets/sheet1.bin", "worksheet"),
            "xl/worksheets/sheet1.bin": sheet + record(end_data) + record(end_sheet),
        }
    )


def ods_cell(text="", times=1):
    value = f' office:value-type="string"><text:p>{text}</text:p>' if text else ">"
    return f'<table:table-cell table:number-columns-repeated="{times}"{value}</table:table-cell>'


def ods_row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods_of(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def ods(cells):
    """As LibreOffice saves a formatted sheet: empty cells repeat to its last column and row."""
    rows, next_row = "", 0
    for row, own in groupby(sorted(cells), key=lambda place: place[0]):
        line, next_column = "", 0
        for _, column in own:
            if column > next_column:
                line += ods_cell(times=column - next_column)
            line, next_column = line + ods_cell(cells[row, column]), column + 1
        if row > next_row:
            rows += ods_row(ods_cell(times=16_384), row - next_row)
        rows, next_row = rows + ods_row(line + ods_cell(times=16_384 - next_column)), row + 1
    return ods_of(rows + ods_row(ods_cell(times=16_384), 1_048_576 - next_row))
