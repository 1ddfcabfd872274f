"""A table with no server: the test holds the clock and says who is connected."""

import itertools
import json
import math

import msgspec

from games.codes import new_code
from games.engine.actions import read_action
from games.engine.errors import Refused
from games.engine.legal import legal_actions
from games.engine.rules import read_rules
from games.table import changes, document, hosting, moves
from games.table.commands import Act, Command
from games.table.deadlines import next_deadline, only_puts_off_deadlines
from games.wire.update import Update
from tests.support.clients import plain_choice
from tests.support.tables import laid_out, new_context


class Rig:
    """Visitors go by their names. After each change the table is saved and loaded, as in a restart."""

    def __init__(self, table, context):
        self.table, self.context = table, context
        self.events = []
        self._ids = itertools.count()

    @classmethod
    def waiting(cls, *people, size=4, kind="private", **rules):
        context = new_context(now=1000)
        host = people[0] if kind == "private" else None
        rig = cls(hosting.new_table("CODE", kind, size, read_rules(rules), host, context), context)
        for person in people:
            rig.arrive(person)
        return rig

    @classmethod
    def playing(cls, hands, draw="R5", kind="private", **rules):
        """`hands` maps each visitor's name, or a computer's level, to its cards."""
        context = new_context(now=1000)
        rig = cls(laid_out(list(hands), list(hands.values()), draw, rules, kind, context), context)
        rig.connect(*(player.visitor for player in rig.table.people()))
        return rig

    @classmethod
    def stalled(cls, turns):
        """A round in which the players have hoarded cards, so that it has lasted this many turns."""
        rig = cls.waiting("ann", "bob")
        rig.do("ann", "start")
        # As `store_table` needs it.
        rig.table.code, rig.table.version = new_code(), 0
        while (round_ := rig.table.live_round) and round_.state.turns < turns:
            seat = round_.state.current
            legal = legal_actions(round_.state, seat)
            chosen = legal[-1] if len(round_.state.hands[seat]) < 20 else plain_choice(legal)
            moves.move(rig.table, round_, seat, read_action(chosen), rig.context.now)
        return rig

    def change(self, change):
        before = document.dump(self.table)
        try:
            events = change(self.table, self.context)
        except Refused:
            assert document.dump(self.table) == before, "a refusal changed the table"
            raise
        self.table.version += events is not None
        after = document.dump(self.table)
        assert events is not None or after == before, "a change was not reported"
        self.table = document.load(after)
        self.events += msgspec.to_builtins(events or [])
        return events

    def do(self, visitor, type_, **fields):
        written = {"type": type_, "id": str(next(self._ids)), **fields}
        command = msgspec.convert(written, Command)
        before, revision = document.dump(self.table), self.table.revision
        due = self._next_due()
        events = self.change(lambda table, context: changes.obey(visitor, command, table, context))
        if events is not None and isinstance(command, Act):
            move = document.dump_move(self.table, revision, visitor, command, self.context.now)
            assert not move or document.load(before, move) == self.table, "a saved move differs"
            if move and only_puts_off_deadlines(self.table):
                assert self._next_due() >= due, "the alarm would ring too late"
        return events

    def _next_due(self):
        deadline = next_deadline(self.table, self.context.delays)
        return deadline[0] if deadline else math.inf

    def refusal(self, visitor, type_, **fields):
        """The code with which a command is refused, or None."""
        try:
            self.do(visitor, type_, **fields)
        except Refused as refused:
            return refused.code

    def act(self, visitor, action):
        return self.do(visitor, "act", action=action, turn=self.table.turn)

    def act_refusal(self, visitor, action):
        return self.refusal(visitor, "act", action=action, turn=self.table.turn)

    def arrive(self, visitor):
        if self.table.kind == "private":
            self.connect(visitor)
            self.do(visitor, "sit", name=visitor)
        else:
            self.change(lambda table, context: changes.join(visitor, visitor, None, table, context))
            self.connect(visitor)

    def connect(self, *visitors):
        for visitor in visitors:
            self.context.connected = {*(self.context.connected or ()), visitor}
            self.change(lambda t, c, visitor=visitor: changes.attend(t, c, arriving=visitor))

    def disconnect(self, *visitors):
        self.context.connected = (self.context.connected - set(visitors)) or None
        self.change(changes.attend)

    def wait(self, seconds):
        until = self.context.now + seconds
        while (due := next_deadline(self.table, self.context.delays)) and due[0] <= until:
            self.context.now = max(self.context.now, due[0])
            assert self.change(changes.expire) is not None
        self.context.now = until

    def finish_round(self):
        while self.table.phase == "playing":
            for player in list(self.table.people()):
                if legal := self.view(player.visitor)["legal"]:
                    self.act(player.visitor, plain_choice(legal))
                    break
            else:
                self.wait(1)

    def state(self, visitor):
        update = Update(self.table, [], self.context)
        return json.loads(update.frame(self.table.seat_of(visitor), None, visitor))

    def view(self, visitor):
        return self.state(visitor)["view"]

    @property
    def roster(self):
        return self.state("watcher")["table"]

    @property
    def names(self):
        return [player and (player.visitor or player.level) for player in self.table.seats]

    def id_of(self, visitor):
        return self.table.person(visitor).id

    def happened(self, type_):
        return [event for event in self.events if event["type"] == type_]
