"""What the units that are counted in a sentence are called."""

SYNTACTIC_NAMES = {
    "C": "clauses",
    "T": "T-units",
    "DC": "dependent clauses",
    "CT": "complex T-units",
    "CP": "coordinate phrases",
    "CN": "complex nominals",
    "VP": "verb phrases",
}
SYNTACTIC_UNITS = tuple(SYNTACTIC_NAMES)

# Where Lu's patterns, which Lectern keeps, count otherwise than many linguists would.
LU_NOTES = {
    "C": "As in Lu's patterns, verbs that share a subject are one clause, and an infinitive or a participle is none.",
    "T": "As in Lu's patterns, verbs that share a subject are one T-unit, a fragment is one, and a bare noun is none.",
    "DC": "As in Lu's patterns, only finite clauses count, and neither a quotation nor B in “because A and B” does.",
    "CT": "As in Lu's patterns, “A, and B because C” has two: the first T-unit stands for the whole sentence.",
    "CP": "As in Lu's patterns, joined verbs count, but joined clauses and prepositional phrases don't.",
    "CN": "As in Lu's patterns, one inside another counts again; “my”, comparatives and compounds don't count.",
    "VP": "As in Lu's patterns, joined verbs count once, and a participle after a noun does not count.",
}
UNIT_NAMES = {
    "S": "sentences",
    "W": "words",
    **SYNTACTIC_NAMES,
    "NP": "noun phrases",
    "PRE": "premodifying words",
    "POST": "postmodifying words",
    "DEP": "dependencies",
    "DIST": "distance in words",
    "LEX": "lexical words",
    "CHAR": "characters",
    "SYL": "syllables",
    "ANC": "lexical words rare in the ANC",
    "BNC": "lexical words rare in the BNC",
    "NAWL": "academic words",
    "NGSL": "words off the list",
    "AFL": "formulas",
    "KNOWN": "words of known frequency",
    "ZIPF": "hundredths of Zipf frequency",
    "LKNOWN": "lexical words of known frequency",
    "LZIPF": "hundredths of lexical words' Zipf frequency",
    "RARE": "rare lexical words",
    "UNKNOWN": "unknown words",
}
OWN_LIST = "LIST_"


def unit_name(unit: str) -> str:
    return UNIT_NAMES.get(unit) or f"words on the list “{unit.removeprefix(OWN_LIST)}”"
