from adjudicator.engine import hidden


def test_rolls_derive_from_the_seed_as_they_always_have():
    """From RFC 4231's second HMAC-SHA256 vector. Old games are checked by this."""
    digest = 0x5BDCC146BF60754E6A042426089575C75A003F089D2739839DEC58B964EC3843
    for sides in (2, 3, 100):
        assert hidden.face("Jefe", "what do ya want for nothing?", sides) == digest % sides + 1
    assert hidden.commitment("abc").startswith("ba7816bf8f01cfea414140de5dae2223")
    assert hidden.event_id("magic", "cycle2", "Mr. [b]Ёж", 1) == "magic/cycle2/MrbЁж/1"
