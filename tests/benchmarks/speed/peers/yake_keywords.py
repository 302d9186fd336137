"""Ten keywords for each record of a file."""

import sys

import yake
from records import read, text_of

records = read(sys.argv[1])
extractor = yake.KeywordExtractor(lan=records[0]["language"], top=10)
for record in records:
    print(extractor.extract_keywords(text_of(record)))
