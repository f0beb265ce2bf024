import pytest

from tests.support import wordings


@pytest.mark.parametrize("wording", list(wordings.load()), ids=lambda wording: wording.subject)
def test_wording(wording):
    said = wordings.played(wording.scene, wording.says, wording.rolls)
    if wording.means == "?" or said.status() == "question":
        assert said.status() == "question", said.explain()
        assert wording.means == "?" or wording.may_be_asked, said.explain()
    else:
        meant = wordings.meant(wording.scene, wording.means, wording.rolls)
        assert wordings.outcome(said) == meant, said.explain()
