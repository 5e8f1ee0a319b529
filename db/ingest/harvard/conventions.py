"""Harvard's divisions, course numbering and shorthand."""

import re

from db.merge.conventions import Conventions
from db.schema.campus import Level

NAME = "harvard"

SEAS = "Engineering and Applied Sciences"
SCIENCES = "Sciences"
SOCIAL = "Social Sciences"
ARTS = "Arts and Humanities"
GENERAL = "General Education"
ADDITIONAL = "Additional"

_SUBJECTS = {
    SEAS: "APCOMP APMTH APPHY BE COMPSCI ENG-SCI ESE QSE",
    SCIENCES: """ASTRON BBS BCMP BIOPHYS BIOSTAT BMIF BPH CELLBIO CHEM CHEMBIO CPB DRB E-PSCI
        GENETIC HBTM HEB IMMUN LIFESCI LPCE LPS MATH MBB MCB MED-SCI MICROBI NEURO NEUROBIO OEB PHS
        PHYSCI PHYSICS SCIENCE SCRB SHBT STAT SYSBIO VIROLOGY""",
    SOCIAL: """AAAS AFRAMER AMSTDIES ANTHRO ECON EDST ESPP GHHP GOV HIST HISTSCI HLTHPOL PSY RSEA
        RSRA SOC-STD SOCIOL WOMGEN""",
    ARTS: """AFRIKAAN AFVS ALBANIAN AMHARIC ANE ARABIC ARMENST ARTS BCS CELTIC CHAGATAY CHNSE
        CHNSHIS CHNSLIT CLASARCH CLASPHIL CLASSIC CLS-STDY COMPLIT EAFM EASTD EMR ENGLISH FOLKMYTH
        FRENCH GERMAN GREEK GULLAH HAA HAITIAN HEBREW HIND-URD HIST-LIT HUMAN IGBO IRISH ISLAMCIV
        ITAL JAMAICAN JAPAN JAPNHIST JAPNLIT JEWISHST KOREAN KORHIST KORLIT LATIN LING MEDLATIN
        MEDVLSTD MOD-HEB MODGRK MODMDEST MUSIC NEC OROMO PERSIAN PHIL PLSH PORTUG RELIGION ROM-LANG
        ROM-STD RUSS SANSKRIT SAS SCAND SLAVIC SPANSH SUMERIAN SWAHILI SWEDISH TAM TDM TIBET TS
        TURKISH TWI UKRA VIETNAM WSTAFRCN YIDDISH YORUBA ZULU""",
    GENERAL: "GENED",
    ADDITIONAL: "EXPOS FRSEMR FYSEMR",
}
_DIVISION_OF = {code: division for division, codes in _SUBJECTS.items() for code in codes.split()}
_CATALOG_SCIENCE = "Science & Engineering & Applied Science"
_FIRST_YEAR_SEMINARS = {"FRSEMR", "FYSEMR"}
_FOR_NEWCOMERS = {"EXPOS", "GENED", *_FIRST_YEAR_SEMINARS}
_FIRST_INTERMEDIATE = 90
_SEMINARS_AND_RESEARCH = range(200, 900)
_FIRST_GRADUATE = 2000

# What students type. Each applies only where a campus has no subject that is spelled that way.
SHORTHAND = {
    "ac": "APCOMP", "am": "APMTH", "ap": "APPHY", "astro": "ASTRON", "chinese": "CHNSE",
    "cs": "COMPSCI", "ec": "ECON", "eng": "ENGLISH", "eps": "E-PSCI", "es": "ENG-SCI",
    "hl": "HIST-LIT", "hum": "HUMAN", "japanese": "JAPAN", "ls": "LIFESCI", "phys": "PHYSICS",
    "ps": "PHYSCI", "psych": "PSY", "soc": "SOCIOL", "spanish": "SPANSH", "stats": "STAT",
    "wgs": "WOMGEN",
}  # fmt: skip
DIVISION_SHORTHAND = {"seas": "engineering", "gened": "general education"}


class Harvard(Conventions):
    def level(self, subject: str, number: str, is_undergraduate: bool) -> Level:
        """Courses were renumbered from three digits to four: 124 and 1240 are on one level."""
        value = int(digits[0]) if (digits := re.match(r"[0-9]+", number)) else 0
        if subject in _FOR_NEWCOMERS or value < _FIRST_INTERMEDIATE:
            return Level.INTRODUCTORY
        is_graduate = value in _SEMINARS_AND_RESEARCH or value >= _FIRST_GRADUATE
        return Level.GRADUATE if is_graduate else Level.INTERMEDIATE

    def restriction(self, subject: str) -> str:
        return "Open to first-year students only" if subject in _FIRST_YEAR_SEMINARS else ""

    def division(self, department: str, stated: str) -> str:
        """The catalog decides, but it has one name for two divisions, which the table parts."""
        built_in = _DIVISION_OF.get(department, ADDITIONAL)
        if stated == _CATALOG_SCIENCE:
            return SEAS if built_in == SEAS else SCIENCES
        return stated or built_in
