"""Words that any paper has, whatever its subject: those of stock headings, and those with which it speaks of itself."""

from functools import cache

from engines.text.words import folded_words, is_stop_word, lower_lemma

STOCK_WORDS = {
    "en": """abstract introduction background overview preliminaries motivation related previous prior future further
        work materials method methods methodology proposed approach experiments experimental setup evaluation results
        findings discussion summary conclusions concluding remarks limitations implications acknowledgements
        acknowledgments references bibliography appendix supplementary section chapter figure table paper article study
        research analysis investigation literature review aim objectives purpose contributions example case problem
        issue question effect impact role use number comparison procedure technique outline definition description
        details improvement performance data new novel main general present current preliminary different basic""",
    "de": """zusammenfassung einleitung einführung hintergrund überblick forschungsstand material methode methodik
        vorgehen ansatz experiment auswertung ergebnis resultat befund diskussion fazit schluss schlussfolgerung
        ausblick danksagung literatur anhang abschnitt kapitel abbildung tabelle beitrag artikel aufsatz arbeit studie
        untersuchung forschung analyse ziel beispiel fall problem frage fragestellung einfluss rolle daten neu""",
    "es": """resumen introducción antecedentes marco teórico materiales método metodología enfoque propuesta experimento
        evaluación resultados discusión conclusiones limitaciones agradecimientos referencias bibliografía anexo sección
        capítulo figura tabla artículo trabajo estudio investigación análisis objetivo ejemplo caso problema efecto
        papel datos nuevo futuro presente""",
    "fr": """résumé introduction contexte état art matériel méthode méthodologie approche proposée expérience
        expérimentation évaluation résultats discussion conclusion perspectives limites remerciements références
        bibliographie annexe section chapitre figure tableau article travail travaux étude recherche analyse objectif
        exemple cas problème question effet rôle données nouveau nouvelle premier""",
    "it": """riassunto introduzione contesto materiali metodo metodologia approccio esperimento valutazione risultati
        discussione conclusioni ringraziamenti bibliografia appendice sezione capitolo figura tabella articolo lavoro
        studio ricerca analisi obiettivo esempio caso problema effetto ruolo dati nuovo""",
    "pt": """resumo introdução contexto materiais método metodologia abordagem experimento avaliação resultados
        discussão conclusão considerações finais agradecimentos referências anexo seção capítulo figura tabela artigo
        trabalho estudo pesquisa análise objetivo exemplo caso problema efeito papel dados novo""",
    "ru": """аннотация введение обзор материалы метод методика подход эксперимент оценка результаты обсуждение выводы
        заключение благодарности литература список приложение раздел глава рисунок таблица статья работа исследование
        анализ цель задача пример случай проблема вопрос влияние роль данные новый основной""",
    "ja": "概要 関連研究 提案手法 方法 評価実験 結果 考察 結論 謝辞 参考文献 付録 本稿 論文",
}


def is_stock(phrase: str, language: str) -> bool:
    """Whether it has only such words, as "experimental results" has. "Survival analysis" has one of its own."""
    words = [word for word in folded_words(phrase, language) if not is_stop_word(word, language)]
    return bool(words) and all(lower_lemma(word, language) in _lemmas(language) for word in words)


@cache
def _lemmas(language: str) -> frozenset[str]:
    """Not stems, by which "generation" would be "general"."""
    return frozenset(lower_lemma(word, language) for word in folded_words(STOCK_WORDS.get(language, ""), language))
