"""What the bots call themselves, and what else they write."""

from __future__ import annotations

from functools import cache

from adjudicator.text import resources

FACTIONS = (
    *("Коммуна", "Орден", "Артель", "Вольница", "Синдикат", "Дружина", "Братство", "Гильдия"),
    *("Красная Линия", "Северный Союз", "Дети Подземелья", "Бауманский Альянс", "Конфедерация"),
    *("Легион", "Путейцы", "Караванщики", "Новый Рассвет", "Стальной Обод", "Скитальцы", "Веста"),
)
STATIONS = ("Надежда", "Приют", "Новая Заря", "Маяк", "Свободная", "Причал", "Форпост Юг")
STORIES = (
    "Дрезина вернулась к утру, и совет собрался у костра.",
    "С потолка капает третью неделю, но грибы от этого только крепче.",
    "Дозорные снова слышали шаги за сотым метром.",
    "Челноки принесли слухи с Кольца, один другого хуже.",
    "Старики говорят, что наверху выпал снег.",
)
# A law's text, and the GM's numbers for it.
LAWS = (
    ("Каждому по банке тушёнки", "income.extra +1е"),
    ("Мутанты слабеют вдвое", "raid.factor *0.5"),
    ("Служба длится четыре хода", "army.turns = 4"),
    ("Танки дешевеют на одну технику", "price.tank -1т"),
    ("Проезд по туннелям бесплатный", "trade.fee = 0"),
    ("Независимые станции дорожают", "price.annex +1о"),
    ("Блокпосты крепче, а трофеи дороже", "checkpoint.bonus +1, exchange.trophy +1е"),
    ("В метро не курят", "без чисел"),
)


@cache
def colours() -> dict[str, str]:
    """A name for each colour, by its code."""
    table = resources.table("adjudicator.games.metro", "words.ru.toml")["colour"]
    return {code: names[0] for code, names in table.items()}
