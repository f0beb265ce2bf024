import pytest

from tests.support.live import LiveTable, manual_examples


def table():
    return LiveTable("bloodsquad-five")


def attacks(played):
    return sorted((one["by"], one["on"], one["colour"]) for one in played["attacks"])


@pytest.mark.parametrize(
    "words",
    [
        "Выхватываю меч и атакую Абигора жёлтой",
        "Подхожу к Абигору и бью его жёлтой",
        "Наутуд атакует Абигора жёлтой",
        "Кидаю файербол в Абигора (жёлтая)",
        "Атакую Абигора не белой, а жёлтой",
        "Атакую Абигора. Жёлтая.",
        "АТАКУЮ ABIGOR ЖЕЛТОЙ",
        "Атакую Абигора жёлтой, целясь в его красные глаза",
        "За Гремори! Атакую Абигора жёлтой",
        "Шарашу Абигора жёлтой",
        "Атакую Абигора жёлтой. Гремори, не лезь!",
        "Атакую «Белым пламенем» Абигора, жёлтая",
    ],
)
def test_an_attack_in_other_words(words):
    assert attacks(table().order("Наутуд", words)) == [("Наутуд", "Абигор", "yellow")]


@pytest.mark.parametrize(
    "words",
    [
        "Если он дёрнется, атакую Абигора жёлтой",
        "Атакую Абигора белой. Нет, жёлтой",
        "Атакую Абигорра жёлтой",
        "Атакую Абигора двумя белыми",
        "Атакую Абигора красным пламенем",
        "Швыряю в Абигора зелёную бутылку",
        "Атакую Абигора зелёной, Гремори, не лезь",
        "Глядя на Гремори, атакую жёлтой",
        "Он атакует Абигора жёлтой",
        "Гремори, атакуй Абигора жёлтой",
        "Могу атаковать Абигора жёлтой",
        "Жёлтая атака Абигора была сильна",
        "Вырываю письмо у Абигора",
        "Ловлю его взгляд",
        "Мщу за Гремори, атакую Абигора жёлтой",
    ],
)
def test_doubtful_words_are_a_question_and_change_nothing(words):
    played = table().order("Наутуд", words)
    assert (played.status(), played["attacks"]) == ("question", [])


@pytest.mark.parametrize(
    "words", ["Не атакую Абигора", "Ха-ха!", "Ты за это заплатишь", "Орёл или решка?", "Не сдаюсь"]
)
def test_talk_is_no_order(words):
    assert table().order("Наутуд", words).status() == "ignored"


@pytest.mark.parametrize(
    "words",
    [
        "Белая защита, жёлтая атака",
        "Блок белой, атака жёлтой",
        "Крою белой, жёлтая атака по Наутуду",
        "Защита: белая\nАтака: жёлтая",
        "Крою белой и бью в ответ жёлтой прямо в челюсть",
    ],
)
def test_a_block_and_an_attack_in_one_post(words):
    played = table().order("Наутуд", "Атакую Абигора белой").order("Абигор", words)
    assert attacks(played) == [("Абигор", "Наутуд", "yellow")]
    assert played["players.Абигор.defence_left.white"] == 1


def test_a_link_picks_the_target_and_the_attack():
    played = table().post("Абигор", "Ну же.").post("Наутуд", ">>1\n[b]Атакую белой[/b]")
    played.order("Гремори", "Атакую Абигора жёлтой").post("Абигор", ">>2\n[b]Крою красной[/b]")
    assert attacks(played) == [("Гремори", "Абигор", "yellow")]


def test_the_gm_confirms_a_typo_or_gives_the_reading():
    played = table().order("Наутуд", "Атакую Абигорра жёлтой").order("Ситри", "Шарашу его")
    played.order("GM", "Подтверждаю >>1").order("GM", "Читать >>2 так: атакую Клавия белой")
    assert attacks(played) == [("Наутуд", "Абигор", "yellow"), ("Ситри", "Клавий", "white")]


def test_a_reading_of_a_secret_leaves_the_open_order_and_stays_secret():
    played = table().order("Ситри", "Подаю бокал Абигору", private="Сыплю Абигору порошочек")
    played.order("GM", "Читать >>1 так: подливаю яд в бокал Абигора")
    assert [drink["doses"] for drink in played["drinks"]] == [["poison"]]
    assert "яд" not in played.draft()


@pytest.mark.parametrize("look", ["белой", "атакую", "Абигора жёлтой", "[b]Игра окончена[/b]"])
def test_a_look_cannot_take_over_other_players_words(look):
    played = table().whisper("Ситри", f"Белая личина: «{look}». Наливаю себе кубок")
    played.order("Наутуд", "Атакую Абигора белой").post_draft()
    assert (attacks(played), played["over"]) == ([("Наутуд", "Абигор", "white")], False)


@pytest.mark.parametrize(
    "words", [words for row in manual_examples("bloodsquad", "Orders") for words in row[1]]
)
def test_every_order_in_the_manual_is_read_without_doubt(words):
    [verdict] = table().order("Ситри", words).replay().verdicts.values()
    assert verdict.outcomes[0].reading


@pytest.mark.parametrize(("into", "out_of"), [("чашку", "чашки"), ("рюмку", "рюмки")])
def test_any_vessel_may_be_drunk_from(into, out_of):
    table = LiveTable("bloodsquad-five").order("Ситри", f"Наливаю себе вина в {into}")
    assert len(table["drinks"]) == 1
    table.order("Ситри", f"Пью из {out_of}")
    assert (table.status(), table.state().get("drinks", [])) == ("accepted", [])
