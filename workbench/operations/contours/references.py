"""The works that a methods paragraph cites, in APA style."""

# By the measure's number.
SOURCES = {
    **dict.fromkeys(range(1, 15), "Lu, 2010"),
    **dict.fromkeys((17, 20, 21, 25, 26, 27, 28, 29), "Lu, 2012"),
    **dict.fromkeys((30, 31, 32), "after Ehret & Szmrecsanyi, 2016"),
    **dict.fromkeys((33, 36), "McCarthy & Jarvis, 2010"),
    34: "Liu, 2008",
    35: "Covington & McFall, 2010",
    **dict.fromkeys((37, 38, 39), "van Heuven et al., 2014"),
}
REFERENCES = {
    "Covington & McFall, 2010": "Covington, M. A., &amp; McFall, J. D. (2010). Cutting the Gordian knot: The "
    "moving-average type–token ratio (MATTR). <i>Journal of Quantitative Linguistics, 17</i>(2), 94–100.",
    "Dunn, 1964": "Dunn, O. J. (1964). Multiple comparisons using rank sums. <i>Technometrics, 6</i>(3), 241–252.",
    "Ehret & Szmrecsanyi, 2016": "Ehret, K., &amp; Szmrecsanyi, B. (2016). An information-theoretic approach to assess "
    "linguistic complexity. In R. Baechler &amp; G. Seiler (Eds.), <i>Complexity, isolation, and variation</i> "
    "(pp. 71–94). De Gruyter.",
    "Games & Howell, 1976": "Games, P. A., &amp; Howell, J. F. (1976). Pairwise multiple comparison procedures with "
    "unequal N's and/or variances: A Monte Carlo study. <i>Journal of Educational Statistics, 1</i>(2), 113–125.",
    "Holm, 1979": "Holm, S. (1979). A simple sequentially rejective multiple test procedure. <i>Scandinavian Journal "
    "of Statistics, 6</i>(2), 65–70.",
    "Honnibal et al., 2020": "Honnibal, M., Montani, I., Van Landeghem, S., &amp; Boyd, A. (2020). <i>spaCy: "
    "Industrial-strength natural language processing in Python</i> [Computer software]. Zenodo.",
    "Kruskal & Wallis, 1952": "Kruskal, W. H., &amp; Wallis, W. A. (1952). Use of ranks in one-criterion variance "
    "analysis. <i>Journal of the American Statistical Association, 47</i>(260), 583–621.",
    "Liu, 2008": "Liu, H. (2008). Dependency distance as a metric of language comprehension difficulty. <i>Journal of "
    "Cognitive Science, 9</i>(2), 159–191.",
    "Lu, 2010": "Lu, X. (2010). Automatic analysis of syntactic complexity in second language writing. "
    "<i>International Journal of Corpus Linguistics, 15</i>(4), 474–496.",
    "Lu, 2012": "Lu, X. (2012). The relationship of lexical richness to the quality of ESL learners' oral narratives. "
    "<i>The Modern Language Journal, 96</i>(2), 190–208.",
    "Maris & Oostenveld, 2007": "Maris, E., &amp; Oostenveld, R. (2007). Nonparametric statistical testing of EEG- and "
    "MEG-data. <i>Journal of Neuroscience Methods, 164</i>(1), 177–190.",
    "Matthews et al., 1990": "Matthews, J. N. S., Altman, D. G., Campbell, M. J., &amp; Royston, P. (1990). Analysis "
    "of serial measurements in medical research. <i>BMJ, 300</i>(6719), 230–235.",
    "McCarthy & Jarvis, 2010": "McCarthy, P. M., &amp; Jarvis, S. (2010). MTLD, vocd-D, and HD-D: A validation study "
    "of sophisticated approaches to lexical diversity assessment. <i>Behavior Research Methods, 42</i>(2), 381–392.",
    "Speer, 2022": "Speer, R. (2022). <i>wordfreq</i> (Version 3) [Computer software]. Zenodo.",
    "van Heuven et al., 2014": "van Heuven, W. J. B., Mandera, P., Keuleers, E., &amp; Brysbaert, M. (2014). "
    "SUBTLEX-UK: A new and improved word frequency database for British English. <i>Quarterly Journal of Experimental "
    "Psychology, 67</i>(6), 1176–1190.",
    "Welch, 1951": "Welch, B. L. (1951). On the comparison of several mean values: An alternative approach. "
    "<i>Biometrika, 38</i>(3/4), 330–336.",
}
