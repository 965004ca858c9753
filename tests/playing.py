"""A table to play at in tests."""

from dataclasses import replace

from fudge_rules.core.display.panes import view
from fudgetui.audience import Readership
from fudgetui.table.table import Table


class Sitting:
    def __init__(self, folder, **options):
        self.folder = folder
        self.options = {"seed": 1, **options}
        self.table = Table.open(folder, create=True, **self.options)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.table.close()

    def __call__(self, *lines):
        """Play lines that must be accepted, and give the last reply."""
        for line in lines:
            reply = self.table.run(line)
            assert reply.ok, f"{line}: {reply.text}"
        return reply

    def facts(self, *lines):
        return self(*lines).facts

    def show(self, name):
        return self.facts(f"show {name}")

    def refuses(self, line, code=None):
        """The reason. A refused line must have changed nothing, and have the code if one is given."""
        entries, state = len(self.journal), self.game.state
        reply = self.table.run(line)
        assert not reply.ok and not reply.crashed, f"{line}: {reply.text}"
        assert (len(self.journal), self.game.state) == (entries, state)
        assert code in (None, reply.facts.get("refusal")), f"{line}: {reply.facts}"
        return reply.text

    def offered(self, line, selected=None):
        """The lines that are offered in place of one that must be refused."""
        reply = self.table.run(line, selected)
        assert not reply.ok and not reply.crashed, f"{line}: {reply.text}"
        return list(reply.offers)

    def reopen(self):
        self.table.close()
        self.table = Table.open(self.folder, **self.options)

    @property
    def game(self):
        return self.table.game

    @property
    def journal(self):
        return self.table.history.journal

    def view(self, audience="gm"):
        return view(self.game, audience)

    def pane(self, name, audience="gm"):
        rows = self.view(audience).rows[name]
        return [" ".join(span.text for span in (*row.cells, *row.tags) if span.text) for row in rows]

    def players_see(self):
        """All the text that reaches the players: their log and their panes."""
        history = self.table.history
        players = Readership(history, self.game, "players")
        entries = [self.journal[number] for number in history.chain(len(self.journal))][::-1]
        log = [line.text for entry in entries for step in entry.steps for line in players.lines(entry, step)]
        return "\n".join([*log, repr(replace(self.view("players"), hints=()))])

    def offers(self, line):
        return [offer.text for offer in self.table.complete(line).offers]
