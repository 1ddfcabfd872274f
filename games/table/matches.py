"""From one round to the next: who is dealt in, the deal, and the scores."""

from typing import Final

from msgspec.structs import replace

from games.engine.deal import next_starter
from games.engine.errors import Refused, gettext_noop
from games.engine.record import FORMAT, Record, Result, open_round
from games.engine.rules import Rules, check_seats, side_of
from games.engine.scoring import match_is_won, winning_seats
from games.engine.shuffle import SEED_BYTES, commitment_to, draw_lot, round_key
from games.table.commands import Contribute
from games.table.context import Context
from games.table.events import TableEvent
from games.table.hosting import require_between_rounds, require_host
from games.table.model import Entrant, Player, Round, Table

REPLAY_ID_LENGTH: Final = 24


def contribute(table: Table, visitor: str, command: Contribute) -> None:
    player = table.own_player(visitor)
    if command.commitment.lower() != table.next_commitment:
        raise Refused("wrong_commitment", gettext_noop("That commitment is not the next deal's."))
    if player.contribution:
        raise Refused(
            "already_contributed", gettext_noop("You have already contributed to the next deal.")
        )
    player.contribution = bytes.fromhex(command.value)


def start(table: Table, visitor: str, context: Context) -> list[TableEvent]:
    if table.round and table.round.number >= context.limits.rounds:
        raise Refused(
            "too_many_rounds",
            gettext_noop("A table can hold at most %(most)d rounds. Please make a new table."),
            most=context.limits.rounds,
        )
    if table.kind == "quick" and table.phase == "over":
        table.own_player(visitor).wants_rematch = True
        return []
    require_host(table, visitor)
    require_between_rounds(table)
    return deal(table, context)


def deal(table: Table, context: Context) -> list[TableEvent]:
    previous = table.round
    rules = table.rules_in_force
    if rules.sips and not context.sips_allowed:
        rules = replace(rules, sips=False)
    players, queue = _line_up(table, rules)
    check_seats(rules, len(players))

    seed, contributions = table.next_seed, [player.contribution for player in players]
    if previous:
        starter = next_starter(previous.starter, len(players))
    else:
        starter = draw_lot(round_key(seed, contributions), len(players))
    state, events = open_round(rules, seed, contributions, starter)

    for seat, player in enumerate(players):
        if previous is None or previous.ends_match:
            player.score = 0
        elif rules.teams:
            player.score = previous.scores[side_of(rules, seat)]
    for player in players + queue:
        player.contribution, player.wants_rematch = None, False
    table.seats, table.queue = list(players), queue
    table.round = Round(
        number=previous.number + 1 if previous else 1,
        seed=seed,
        contributions=contributions,
        starter=starter,
        by_lot=previous is None,
        entrants=_entrants(players),
        state=state,
        turn_since=context.now,
    )
    table.turn += 1
    table.next_seed = context.rng.randbytes(SEED_BYTES)
    table.next_commitment = commitment_to(table.next_seed)
    return list(events)


def score(table: Table, round_: Round, winner: int) -> None:
    state, players = round_.state, table.seated()
    winners = [players[seat] for seat in winning_seats(state.rules, winner, len(players))]
    for player in winners if round_.counted else ():
        player.score += state.points
    round_.scores = [player.score for player in players]
    round_.ends_match = match_is_won(state.rules, round_.scores)
    for player in winners if round_.counted and round_.ends_match else ():
        player.wins += 1
    round_.entrants = _entrants(players)
    table.revision += 1


def replay_id(round_: Round) -> str:
    """Names a round in a link, unguessably and without its table."""
    return commitment_to(round_.seed)[:REPLAY_ID_LENGTH]


def record_of(round_: Round) -> Record | None:
    """The round as a file, once it is over."""
    result = Result.of(round_.state)
    if result is None:
        return None
    return Record(
        format=FORMAT,
        rules=round_.state.rules,
        names=[entrant.name for entrant in round_.entrants],
        commitment=commitment_to(round_.seed),
        seed=round_.seed.hex(),
        contributions=[value.hex() if value else None for value in round_.contributions],
        starter=None if round_.by_lot else round_.starter,
        dealt=[list(hand) for hand in round_.opening()[0].hands],
        actions=round_.moves.splitlines(),
        result=result,
    )


def _entrants(players: list[Player]) -> list[Entrant]:
    return [Entrant(each.id, each.name, each.avatar, each.level) for each in players]


def _line_up(table: Table, rules: Rules) -> tuple[list[Player], list[Player]]:
    """The next round's players, with late arrivals in free or computer seats; and who still waits."""
    players, waiting = table.seated(), list(table.queue)
    joining = min(len(waiting), table.size - len(players))
    if rules.teams and joining and (len(players) + joining) % 2:
        joining -= 1
    players, waiting = players + waiting[:joining], waiting[joining:]
    for seat, player in enumerate(players):
        if waiting and player.level:
            players[seat] = replace(waiting.pop(0), score=player.score)
    return players, waiting
