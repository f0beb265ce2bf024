"""The corpus, and the means of learning from it."""

from dataclasses import replace
from random import Random

import pytest

from adjudicator.reading.lexicon import grammar_words
from adjudicator.reading.model import families, forms, numerals, weights
from adjudicator.reading.morphology import in_nominative
from training import corpus, examples, measuring, playing, train
from training.examples import Choice, Example
from training.fitting import Settings, fitted
from training.lessons import Course


def toy_network(seed):
    """The second option is right when just one of "xa" and "xb" is there, which is not linear."""
    course = Course()
    chance = Random(1)
    for _ in range(400):
        seen = [name for name in ("xa", "xb") if chance.random() < 0.5]
        right = Choice([0, 1], [len(seen) % 2])
        course.add(Example([["xalways", *seen]], [[(0, "even")], [(0, "odd")]], [right]))
    settings = Settings(hidden=16, epochs=24, rate=0.2, dropout=0, hidden_dropout=0)
    return fitted(course, course.lessons, settings, seed)


def test_the_network_learns_what_no_sum_of_weights_can():
    network = toy_network(0)
    scores = network.scores([["xalways", *seen] for seen in ([], ["xa"], ["xb"], ["xa", "xb"])])
    odd = scores[:, network.columns["odd"]] > scores[:, network.columns["even"]]
    assert odd.tolist() == [False, True, True, False]


def test_one_seed_gives_one_model():
    first, again, other = (toy_network(seed) for seed in (0, 0, 1))
    assert weights.packed({"toy": first}) == weights.packed({"toy": again})
    assert first.outputs.tolist() != other.outputs.tolist()


@pytest.mark.parametrize(
    ("game", "least"), [("metro", 3000), ("nomic", 1600), ("bloodsquad", 700), ("ravnica", 700)]
)
def test_the_corpus_has_its_posts_and_keeps_its_test_part_apart(game, least):
    def worded(part):
        posts = (post for one in corpus.games(game, part) for post in one.entries)
        return [post["text"] for post in posts if "plain" in post]

    train, test = worded("train"), worded("test")
    assert len(train) >= least and len(test) >= 150
    assert not {text for text in test if len(text) > 80} & set(train)


def test_a_games_twins_are_made_of_its_forms():
    labels = []
    thread = corpus.game(corpus.FIXTURES / "corpus/bloodsquad/scripted/w01.game.toml")
    playing.play(thread, lambda pair: labels.append(examples.label_of(pair)[0]))
    assert len(labels) > 100 and None not in labels
    assert {"attack", "guard", "take"} <= {form.name for label in labels for form, _ in label}


def test_measuring_tells_right_from_asked_and_wrong():
    def post(by, text, plain):
        return {"by": by, "text": f"[b]{text}[/b]", "plain": f"[b]{plain}[/b]"}

    start = corpus.game(corpus.FIXTURES / "corpus/nomic/scripted/w01.game.toml")
    a, b, *_ = start.start["players"]
    entries = [
        {"by": "GM", "text": "Тред"},
        post(a, "Применяю Рыцаря", "Рыцарь"),
        post(b, "Применяю Рыцаря", "Дикая магия"),
        post(a, f"Наношу урон {b}", f"Наношу 1 урона {b}"),
    ]
    thread = corpus.Thread("toy", "nomic", start.start, start.trips, entries)
    grades = [grade for _, grade, _ in measuring.measure(thread, gm_only=False)]
    assert grades == ["right", "wrong", "asked"]


def test_a_form_leaves_out_what_has_no_details():
    form = forms.parsed("march", "Марш[ со станции {origin:station}] к станции {station}")
    assert form.worded({"station": "Сокол"}) == "Марш к станции Сокол"
    assert [(slot.kind, slot.optional) for slot in form.slots] == [
        ("station", True),
        ("station", False),
    ]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("семьдесят пять", [75]), ("двести десятое", [210]), ("оба трофея", [2]), ("два три", [2, 3])],
)
def test_numerals(text, numbers):
    terms = numerals.whole(grammar_words().read(text))
    assert list(filter(None, map(numerals.number, terms))) == numbers


@pytest.mark.parametrize(
    ("declined", "name"),
    [
        ("Биржу", "Биржа"),
        ("Детей Подземки", "Дети Подземки"),
        ("Вольную Артель", "Вольная Артель"),
        ("Орден Святого Луки", "Орден Святого Луки"),
        ("Nord", "Nord"),
    ],
)
def test_a_declined_name_is_put_as_it_stands_alone(declined, name):
    assert in_nominative(declined) == name


@pytest.mark.parametrize(
    ("word", "before", "family"),
    [("пищалями", [], "weapon"), ("возражаем", [], "no"), ("возражаем", ["не"], "not no")],
)
def test_a_word_in_any_form_has_its_family(word, before, family):
    assert family in families.of(word, before)


def test_lessons_keep_their_meaning_in_a_joint_course():
    def named(course):
        names = list(course.features)
        return [[names[at] for at in one.features] for one in course.lessons]

    games = [corpus.FIXTURES / f"corpus/bloodsquad/train/w1{n}.game.toml" for n in (0, 1)]
    starts = [replace(one, entries=one.entries[:12]) for one in map(corpus.game, games)]
    courses, joint = [train.teach(one).course for one in starts], Course()
    apart = [lesson for one in courses for lesson in named(one)]
    for one in courses:
        joint.take_over(one)
    assert len(apart) > 10 and named(joint) == apart
