"""A campus whose catalog says all that a registrar's can."""

import os
from datetime import datetime

from tests.support import at_the_mode, run_cli

HEADER = (
    "course,title,term,section,crn,component,days,start,end,start date,end date,room,instructors,"
    "credits,status,capacity,seats available,campus,weeks,associated class,exam date,exam start,"
    "exam end"
)
_FALL = "2025-09-02,2025-12-05"
CLASSES = f"""\
BIO 120,Tide Pools,Fall 2025,01,51001,Lecture,MW,8:00am,8:50am,{_FALL},Kelp 4,Ines Marlow,4,Open,90,12,North,,1,2025-12-10,9:00am,11:00am
BIO 120,Tide Pools,Fall 2025,02,51002,Lecture,TR,2:00pm,2:50pm,{_FALL},Kelp 4,Hugo Day,4,Open,90,30,North,,2,2025-12-11,9:00am,11:00am
BIO 120,Tide Pools,Fall 2025,11,51011,Lab,F,9:00am,11:50am,{_FALL},Wet Lab 1,,0,Open,20,2,North,,1,,,
BIO 120,Tide Pools,Fall 2025,12,51012,Lab,W,1:00pm,3:50pm,{_FALL},Wet Lab 1,,0,Open,20,5,North,,2,,,
ECO 101,Markets,Fall 2025,01,52001,Lecture,MW,10:00am,10:50am,{_FALL},Mint 2,"Chen, Ada",3,Closed,40,0,North,,,,,
ECO 101,Markets,Fall 2025,02,52002,Lecture,MWF,10:00am,10:50am,{_FALL},Mint 3,"Chen, Bo",3,Open (Restricted),40,9,North,,,,,
ECO 101,Markets,Fall 2025,03,52003,Lecture,MTWRF,9:00am,9:50am,{_FALL},Mint 2,"Quist, Rolf",3,Open,40,4,North,,,,,
ENG 210,Bench A,Fall 2025,01,53001,Lab,T,2:00pm,4:50pm,{_FALL},Forge 1,,1-3,Open,,,North,Odd,,,,
ENG 211,Bench B,Fall 2025,01,53002,Lab,T,2:00pm,4:50pm,{_FALL},Forge 1,,2,Open,,,North,Even,,,,
ENG 212,Bench C,Fall 2025,01,53003,Lab,T,2:00pm,4:50pm,{_FALL},Forge 1,,2,Open,,,North,"2, 4-5",,,,
GEO 150,Rivers,Fall 2025,01,54001,Lecture,MW,10:00am,10:50am,{_FALL},Delta 9,Una Frost,3,Open,,,North,,,2025-12-10,10:00am,12:00pm
GEO 150,Rivers,Fall 2025,09,54009,Lecture,MW,11:00am,11:50am,{_FALL},Pier 1,Una Frost,3,Open,,,Harbour,,,,,
HIS 130,Sieges,Fall 2025,01,55001,Lecture,MW,10:00am,10:50am,{_FALL},Keep 1,Vera Stone,3,Open,,,North,,,,,
MUS 140,Bells,Fall 2025,01,56001,Lecture,R,11:00am,11:50am,{_FALL},Tower,Wim Toll,2,Open,,,North,,,,,
MUS 140,Bells,Fall 2025,21,56021,Lab,,,,{_FALL},,,0,Open,,,North,,,,,
MUS 199,Carillon Project,Fall 2025,01,56099,Lecture,,,,{_FALL},,Wim Toll,,Open,,,North,,,,,
POL 160,Votes,Fall 2025,01,57001,Lecture,W,2:00pm,2:50pm,{_FALL},Hall 1,Vera Stone,3,Open,,,North,,,,,
POL 161,Vetoes,Fall 2025,01,57002,Lecture,F,10:00am,10:50am,{_FALL},Hall 1,Vera Stone,3,Open,,,North,,,,,
"""  # noqa: E501
UNKINDED = """\
course,title,term,section,days,start,end
PHY 200,Levers,Fall 2025,01,MWF,3:00pm,3:50pm
PHY 200,Levers,Fall 2025,02H,MWF,4:00pm,4:50pm
PHY 200,Levers,Fall 2025,01L,R,6:00pm,8:50pm
PHY 200,Levers,Fall 2025,01D,T,9:00am,9:50am
PHY 210,Pulleys,Fall 2025,001,MWF,3:00pm,3:50pm
PHY 210,Pulleys,Fall 2025,00A,T,6:00pm,8:50pm
"""
SAVED = datetime(2025, 4, 17, 12)
CONFIG = """\
encoder: none
timezone: America/Denver
breaks:
  - 2025-11-24 to 2025-11-28
  - 2025-09-03
"""


def grades():
    yield "course,term,section,instructors,A,B,C"
    for year in range(2020, 2025):
        yield f"BIO 120,Fall {year},1,Ines Marlow,{40 + year % 3},8,2"
        yield f"BIO 120,Fall {year},2,Hugo Day,{6 + year % 3},20,24"
        yield f"HIS 130,Fall {year},1,Vera Stone,{18 + year % 2},20,12"
        yield f"GEO 150,Fall {year},1,Ned Gone,{22 + year % 4},20,8"


def fill(folder):
    saved = folder.root.with_name(f"{folder.root.name}-files")
    saved.mkdir()
    files = {"classes": f"{HEADER}\n{CLASSES}", "physics": UNKINDED, "grades": "\n".join(grades())}
    for name, text in files.items():
        (saved / f"{name}.csv").write_text(text)
    os.utime(saved / "classes.csv", (SAVED.timestamp(),) * 2)
    folder.root.mkdir(exist_ok=True)
    folder.config.write_text(CONFIG)
    run_cli(folder, "add", saved)
    with at_the_mode():
        run_cli(folder, "build")
