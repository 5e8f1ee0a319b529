"""Harvard's divisions and course numbering."""

import re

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
_FOR_NEWCOMERS = {"EXPOS", "FRSEMR", "FYSEMR", "GENED"}


def division(subject: str, in_catalog: str) -> str:
    """The catalog decides, but it has one name for two divisions, which the table tells apart."""
    built_in = _DIVISION_OF.get(subject, ADDITIONAL)
    if in_catalog == _CATALOG_SCIENCE:
        return SEAS if built_in == SEAS else SCIENCES
    return in_catalog or built_in


def level(subject: str, number: str) -> int:
    """0 introductory, 1 intermediate or advanced, 2 graduate. 124 and 1240 are on one level."""
    digits = re.match(r"[0-9]*", number)
    value = int(digits[0] or 0) if digits else 0
    if subject in _FOR_NEWCOMERS or value < 90:
        return 0
    return 2 if 200 <= value < 900 or value >= 2000 else 1
