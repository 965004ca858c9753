"""What a dossier and `previously` are made of: sections of sentences that cite their entries."""

from itertools import islice

from fudge_rules.core.calendar import day_of
from fudge_rules.core.dates import day_name
from fudge_rules.core.story.debts import Debts, describe_debt
from fudge_rules.core.story.subjects import Subject
from fudge_rules.core.time.notes import Session
from fudge_rules.core.view import OWED
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.text import with_names
from fudge_rules.engine.wording import Audience
from fudgetui.memory.chronicle import Recollection
from fudgetui.memory.mentions import Mention, changes_of, descriptions, writings
from fudgetui.memory.names import Key, Named, key_of, name_of

# A thread is cold when nothing has touched it for this many sessions.
COLD_AFTER = 3
# How many of a thread's last mentions are looked through for a note.
_LOOK_BACK = 4
_IN_THE_GMS_WORDS = ("note", "told", "about", "scene")


@record
class Item:
    text: str
    # The entry that it rests on. The players get none, since a gap in the numbers would betray a secret.
    entry: int = 0
    # "day 3", for something that happened.
    when: str = ""
    secret: bool = False
    # The subject that it stands for, if any, and all that its text names.
    subject: Key = 0
    named: tuple[Named, ...] = ()
    # A few words that can stand for it where room is short.
    brief: str = ""
    # For a thread: the last note on it.
    latest: "Item | None" = None

    @property
    def marked(self) -> str:
        return f"{self.text} (secret)" if self.secret else self.text

    def __str__(self) -> str:
        dated = f"{self.when}: {self.marked}" if self.when else self.marked
        return f"{dated} #{self.entry}" if self.entry else dated


@record
class Section:
    heading: str
    items: tuple[Item, ...]
    # How many earlier items were left out.
    earlier: int = 0


@record
class ThreadStanding:
    thread: Subject
    about: Mention | None
    touched: Mention | None
    cold: bool


class Telling:
    """Puts mentions into words for one audience. `game` is the present one, as they know it."""

    def __init__(self, game: Game, recollection: Recollection, audience: Audience) -> None:
        self.game, self.recollection, self.audience = game, recollection, audience

    def name(self, key: Key) -> str:
        return name_of(self.game, key)

    def last(self, shelf: str) -> Mention | None:
        return next(self.recollection.latest(shelf), None)

    def cite(self, mention: Mention | None) -> int:
        return mention.origin if mention and self.audience == "gm" else 0

    def day(self, mention: Mention) -> str:
        return day_name(self.game, day_of(mention.at))

    def item(self, mention: Mention, *, on_page_of: Key = 0) -> Item:
        """The app's own sentences use today's names. The GM's stay as they were written."""
        text, named = mention.text, mention.named
        if mention.sort in ("thread", "closed") and named:
            then, now = named[0][1], self.name(mention.on) or named[0][1]
            text, named = text.replace(f": {then}", f": {now}", 1), ((mention.on, now), *named[1:])
        elif mention.sort not in _IN_THE_GMS_WORDS:
            today = {then: self.name(key) or then for key, then in named}
            text, named = with_names(text, today), tuple((key, today[then]) for key, then in named)
        elif mention.on not in (0, on_page_of):
            name = self.name(mention.on) or named[0][1]
            text, named = f"{name}: {text}", ((mention.on, name), *named[1:])
        return Item(text, self.cite(mention), self.day(mention), mention.secret, named=named)

    def standing(self, thread: Subject) -> ThreadStanding:
        key, session = key_of(thread), self.game[Session].number
        touched = self.last(writings(key))
        cold = not thread.closed and touched is not None and session - touched.session >= COLD_AFTER
        return ThreadStanding(thread, self.last(descriptions(key)), touched, cold)

    def thread_item(self, standing: ThreadStanding) -> Item:
        thread, about, touched = standing.thread, standing.about, standing.touched
        recent = islice(self.recollection.latest(writings(key_of(thread))), _LOOK_BACK)
        latest = next((each for each in recent if each.sort == "note"), None)
        marks = (("closed", thread.closed), ("cold", standing.cold), ("secret", thread.secret))
        state = ", ".join(mark for mark, holds in marks if holds)
        title = f"{thread} ({state})" if state else thread.name
        return Item(
            f"{title}: {about.text}" if about else title,
            self.cite(about or touched),
            secret=bool(about and about.secret and not thread.secret),
            subject=key_of(thread),
            named=((key_of(thread), thread.name), *(about.named[1:] if about else ())),
            brief=title,
            latest=latest and self.item(latest, on_page_of=key_of(thread)),
        )

    def debts(self) -> list[Item]:
        """With what spirits owe and are owed."""
        game = self.game
        own = game[Debts].owing if self.audience == "gm" else ()
        cited = {describe_debt(game, debt): self.cite(self.last(changes_of(debt.id))) for debt in own}
        texts = (text for owed in game.added(OWED) for text in owed(game, self.audience))
        return [Item(text, cited.get(text, 0)) for text in texts]
