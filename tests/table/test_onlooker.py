from games.table.onlooker import Onlooker
from tests.support.rig import Rig


def remembered(memory):
    return memory.moves, memory.top, memory.out, [hand.size for hand in memory.hands]


def test_a_long_round_followed_in_strides_is_remembered_as_if_followed_at_once():
    round_, onlooker = Rig.stalled(1500).table.round, Onlooker()
    strides = sum(iter(lambda: onlooker.gain_on(round_), False))

    assert strides > 1
    assert remembered(onlooker.memory_of(round_)) == remembered(Onlooker().memory_of(round_))
    assert [hand.size for hand in onlooker.memory_of(round_).hands] == [
        len(hand) for hand in round_.state.hands
    ]
