from tests.support import wordings

FILES = sorted(set(wordings.FOLDER.glob("*.toml")) - {wordings.FOLDER / "scenes.toml"})


def test_no_wording_is_misread_and_few_orders_are_asked_about():
    graded = [(wordings.grade(case), case) for file in FILES for case in wordings.load(file)]
    assert [case["says"] for grade, case in graded if grade == "wrong"] == []
    orders = [(grade, case["says"]) for grade, case in graded if case["means"]]
    asked = [says for grade, says in orders if grade == "asked"]
    assert len(asked) <= len(orders) * 0.05, asked
