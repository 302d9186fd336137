"""The phrases are model-written."""

from collections import Counter

import pytest

from engines.keywords.declension import nominative
from engines.keywords.matching import PhraseMatcher

DECLINED = {
    "ru": {
        "центрального банка": "центральный банк",
        "Государственной думе": "Государственная дума",
        "президентских выборах": "президентские выборы",
        "ценных бумаг": "ценные бумаги",
        "национальной безопасности": "национальная безопасность",
        "внешней политикой": "внешняя политика",
        "ядерным оружием": "ядерное оружие",
        "министра обороны": "министр обороны",
        "правах человека": "права человека",
        "Владимиром Путиным": "Владимир Путин",
        "Марии Захаровой": "Мария Захарова",
        "Северной Кореи": "Северная Корея",
        "Евросоюза": "Евросоюз",
        "Сирии": "Сирия",
    },
    "et": {
        "Euroopa Liidus": "Euroopa Liit",
        "kohalikus omavalitsuses": "kohalik omavalitsus",
        "avaliku sektori": "avalik sektor",
        "Kaja Kallase": "Kaja Kallas",
        "riigieelarvest": "riigieelarve",
        "Tallinnas": "Tallinn",
    },
    "lv": {
        "mākslīgā intelekta": "mākslīgais intelekts",
        "mākslīgajam intelektam": "mākslīgais intelekts",
        "Eiropas Savienībā": "Eiropas Savienība",
        "valsts budžetā": "valsts budžets",
        "sociālajos tīklos": "sociālie tīkli",
        "nacionālās drošības": "nacionālā drošība",
        "centrālajai bankai": "centrālā banka",
        "pašvaldību vēlēšanās": "pašvaldību vēlēšanas",
        "Rīgā": "Rīga",
    },
    "hr": {
        "umjetnoj inteligenciji": "umjetna inteligencija",
        "Europske unije": "Europska unija",
        "klimatskih promjena": "klimatske promjene",
        "državnog proračuna": "državni proračun",
        "parlamentarnim izborima": "parlamentarni izbori",
        "javnom zdravstvu": "javno zdravstvo",
        "nacionalne sigurnosti": "nacionalna sigurnost",
        "ministarstvu financija": "ministarstvo financija",
        "Andreja Plenkovića": "Andrej Plenković",
        "Zagrebu": "Zagreb",
    },
}


@pytest.mark.parametrize("language", DECLINED)
def test_a_declined_phrase_is_put_into_the_nominative(language):
    assert {form: nominative(Counter([form]), language) for form in DECLINED[language]} == DECLINED[language]


@pytest.mark.parametrize("language", DECLINED)
def test_a_nominative_stays(language):
    phrases = [*DECLINED[language].values(), *["Ангела Меркель", "США", "Су-57"] * (language == "ru")]
    assert [nominative(Counter([phrase]), language) for phrase in phrases] == phrases


@pytest.mark.parametrize("language", DECLINED)
def test_a_declined_phrase_matches_its_tag_and_no_other(language):
    matcher = PhraseMatcher(set(DECLINED[language].values()), language)
    assert {form: list(matcher.find(form)) for form in DECLINED[language]} == {
        form: [tag] for form, tag in DECLINED[language].items()
    }
