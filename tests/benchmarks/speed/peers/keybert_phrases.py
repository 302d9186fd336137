"""Ten of each record's noun phrases, all records in one batch. Arguments: the records, the pipeline, the encoder."""

import sys

import spacy
from keybert import KeyBERT
from records import read, text_of
from sentence_transformers import SentenceTransformer
from sklearn.feature_extraction.text import CountVectorizer


def noun_phrases(parsed):
    phrases = (" ".join(token.lower_ for token in chunk if not token.is_stop) for chunk in parsed.noun_chunks)
    return list(filter(None, phrases))


texts = [text_of(record) for record in read(sys.argv[1])]
nlp = spacy.load(sys.argv[2], exclude=["ner", "lemmatizer"])
candidates = dict(zip(texts, map(noun_phrases, nlp.pipe(texts)), strict=True))
model = KeyBERT(SentenceTransformer(sys.argv[3], device="cpu"))
print(model.extract_keywords(texts, vectorizer=CountVectorizer(analyzer=candidates.get), top_n=10))
