# Prints the reference values of test_against_r.py. It needs the packages rstatix and effectsize.
options(digits = 7, width = 200)
samples <- list(
  a = c(1.2, 1.5, 1.5, 1.1, 1.8, 1.4, 1.2, 2.0, 1.3),
  b = c(1.5, 2.2, 1.9, 2.8, 1.5),
  c = c(2.0, 2.2, 3.9, 2.6, 1.8, 3.1, 2.2, 4.4, 2.9, 2.0, 1.2, 3.3),
  d = c(1.4, 1.9, 1.5)
)
d <- data.frame(y = unlist(samples), g = factor(rep(names(samples), lengths(samples))))
show <- function(name, ...) cat(name, signif(unlist(list(...)), 6), "\n")
w <- oneway.test(y ~ g, d)
show("welch", w$statistic, w$parameter, w$p.value)
show("omega", effectsize::omega_squared(aov(y ~ g, d), partial = FALSE, alternative = "two.sided")[c(2, 4, 5)])
k <- kruskal.test(y ~ g, d)
show("kruskal", k$statistic, k$parameter, k$p.value, effectsize::rank_epsilon_squared(y ~ g, data = d, ci = NULL))
howell <- rstatix::games_howell_test(d, y ~ g, detailed = TRUE)
dunn <- rstatix::dunn_test(d, y ~ g, p.adjust.method = "holm")
for (i in seq_len(nrow(howell))) {
  one <- samples[[howell$group1[i]]]
  other <- samples[[howell$group2[i]]]
  # rstatix rounds this p-value to three figures.
  p <- ptukey(howell$statistic[i] * sqrt(2), length(samples), howell$df[i], lower.tail = FALSE)
  show("games-howell", howell[i, c("estimate", "conf.low", "conf.high")], p, effectsize::hedges_g(other, one)[c(1, 3, 4)])
  show("dunn", dunn[i, c("statistic", "p.adj")], effectsize::rank_biserial(other, one)[c(1, 3, 4)])
}
show("holm", p.adjust(c(0.04, 0.001, 0.03, 0.04, 0.6), "holm"))
learner <- c(0, 0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5)
time <- c(1, 2, 3, 1, 3, 1, 2, 2, 4, 1, 2, 4, 2, 3, 4, 1)
slopes <- na.omit(sapply(split(data.frame(y = d$y[1:16], time), learner), function(own) coef(lm(y ~ time, own))[2]))
t <- t.test(slopes)
show("trend", t$statistic, t$parameter, t$p.value, t$estimate, t$conf.int, effectsize::hedges_g(as.numeric(slopes))[c(1, 3, 4)])
