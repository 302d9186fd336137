# Counts and times by quanteda, over the tokens that tests/benchmarks/words.py wrote: a sentence to a line.
suppressMessages(library(quanteda))
quanteda_options(threads = 1)
arguments <- commandArgs(trailingOnly = TRUE)
folder <- arguments[1]
nodes <- arguments[-1]
path <- function(name) file.path(folder, name)
lines <- strsplit(readLines(path("tokens.txt"), encoding = "UTF-8"), "\t", fixed = TRUE)
words <- strsplit(sapply(lines, `[`, 2), " ", fixed = TRUE)
sentences <- as.tokens(words)
books <- as.tokens(lapply(split(words, sapply(lines, `[`, 1)), unlist))

save <- function(name, ...) write.table(data.frame(...), path(name), sep = "\t", quote = FALSE, row.names = FALSE, col.names = FALSE)
counts <- featfreq(dfm(books, tolower = FALSE))
save("quanteda-1.tsv", names(counts), counts)
counts <- featfreq(dfm(tokens_ngrams(sentences, 2, concatenator = " "), tolower = FALSE))
save("quanteda-2.tsv", names(counts), counts)
pairs <- fcm(sentences, context = "window", window = 5, tri = FALSE)
for (node in nodes) {
  row <- as.vector(pairs[node, ])
  kept <- row > 0
  save(paste0("quanteda-", node, ".tsv"), colnames(pairs)[kept], row[kept], sum(row), colSums(pairs)[kept], sum(pairs))
}

cpu <- function(work) median(replicate(5, sum(system.time(work())[1:2])))
seconds <- c(
  search = mean(sapply(nodes, function(node) cpu(function() as.data.frame(kwic(books, node, window = 15, valuetype = "fixed"))))),
  phrase = cpu(function() as.data.frame(kwic(books, phrase("the * of"), window = 15))),
  collocates = mean(sapply(nodes, function(node) cpu(function() featfreq(dfm(tokens_select(books, node, window = 5, valuetype = "fixed"), tolower = FALSE))))),
  frequencies = cpu(function() { counts <- dfm(books, tolower = FALSE); list(sort(featfreq(counts)), docfreq(counts)) }),
  bigrams = cpu(function() sort(featfreq(dfm(tokens_ngrams(books, 2), tolower = FALSE))))
)
save("quanteda-seconds.tsv", names(seconds), seconds)
