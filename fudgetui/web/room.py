"""Who is at the table by phone, what they are asked, and what they have put to the GM."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from fudge_rules.core.characters import Character, Roster
from fudge_rules.engine.dice import Dice
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.wording import Audience, Line, Player
from fudgetui.web.messages import Answer, Rejected, Wish
from fudgetui.web.seats import Seat, Seats, new_key, same_key
from fudgetui.web.wishes import checked

MAX_PROPOSALS_OF_A_SEAT = 3


class Known(Protocol):
    """The campaign at one moment, as the players or one of them knows it."""

    # The number of its last entry, which no phone is sent: gaps would betray secret play.
    last: int

    def game(self, audience: Audience) -> Game: ...

    def story(self, audience: Audience) -> Sequence[tuple[str, Sequence[str]]]:
        """Threads, “previously” and the like, as sentences under headings."""

    def log(self, audience: Audience) -> Sequence[tuple[Line, ...]]:
        """What each of the latest commands said, oldest first."""


@record
class Proposal:
    who: int
    wish: Wish
    words: str
    # The id of whom it is aimed at, or 0, and the last entry when it was made.
    target: int
    after: int


@dataclass
class Question:
    """A roll that a seat is asked for."""

    who: int
    label: str
    dice: Dice
    answer: Answer | None = None
    # Random, because a counter would betray secret rolls. An old one never fits a new roll.
    token: str = field(default_factory=new_key)


class Room:
    def __init__(self, title: str, seats: Seats, known: Known) -> None:
        self.title = title
        self.seats = seats
        # Called when a phone has done something that the GM's screen shows.
        self.on_news: Callable[[], object] = lambda: None
        # Seats that are asked for, and proposals. Only the GM removes one, so a key answers the one shown.
        self.waiting: list[Seat | Proposal] = []
        self.questions: Sequence[Question] = ()
        # What came of each seat's last proposal, and the phone last turned away from each character.
        self.verdicts: dict[int, str] = {}
        self.turned_away: dict[int, Seat] = {}
        self._streams: dict[asyncio.Event, str] = {}
        self.known = known
        self.show(known)

    # What the GM's side does

    def show(self, known: Known) -> None:
        in_one_step, self.known = known.last == self.known.last + 1, known
        characters = known.game("players")[Roster].characters
        self.party = {who.id: who.name for who in characters if who.kind == "pc"}
        self.wake()
        self.seats.follow(self.party, in_one_step=in_one_step)

    def ask(self, questions: Iterable[Question]) -> None:
        self.questions = tuple(questions)
        self.wake()

    def settle(self, waiting: Seat | Proposal, *, granted: bool) -> None:
        if isinstance(waiting, Proposal):
            self.verdicts[waiting.who] = f"The GM {'took up' if granted else 'declined'}: {waiting.words}"
        elif granted:
            self.seats.give(waiting)
            self.seats.follow(self.party)
        else:
            self.turned_away[waiting.who] = waiting
        self.waiting = [each for each in self.waiting if each is not waiting]
        self.wake()

    def free(self, who: int) -> bool:
        """Says whether there was such a seat."""
        found = self.seats.free(who)
        self.waiting = [each for each in self.waiting if each.who != who or not isinstance(each, Proposal)]
        self.wake()
        return found

    def wake(self) -> None:
        for news in self._streams:
            news.set()

    @property
    def present(self) -> list[int]:
        """For each open page, the id of its character, or 0."""
        return [self.seated_as(key) for key in self._streams.values()]

    # What a phone does

    @contextmanager
    def connected(self, key: str) -> Iterator[asyncio.Event]:
        """The event is set whenever there may be something new to show."""
        self._streams[news := asyncio.Event()] = key
        self.on_news()
        try:
            yield news
        finally:
            del self._streams[news]
            self.on_news()

    def seated_as(self, key: str) -> int:
        return next((who for who, seat in self.seats.taken.items() if same_key(key, seat.key)), 0)

    def seat_of(self, key: str) -> Character:
        if not (who := self.seated_as(key)):
            raise Rejected("This phone has no seat. Pick your character, and wait for the GM.", 403)
        return self.known.game(Player(who))[Roster].by_id[who]

    def asking_for(self, key: str) -> Seat | None:
        return next(
            (each for each in self.waiting if isinstance(each, Seat) and same_key(key, each.key)), None
        )

    def proposals_of(self, who: int) -> list[Proposal]:
        return [each for each in self.waiting if isinstance(each, Proposal) and each.who == who]

    def join(self, key: str, name: str) -> str:
        """Gives the phone a new key, which is worth nothing until the GM lets it in."""
        who = next((who for who, each in self.party.items() if each == name), 0)
        if not who:
            raise Rejected("No player character has that name now. Pick one from the list.")
        if self.seated_as(key) or self.asking_for(key):
            raise Rejected("This phone has a seat, or has asked for one. Ask the GM to free it first.")
        if any(isinstance(each, Seat) and each.who == who for each in self.waiting):
            raise Rejected(f"Another phone is asking to be {name}. Wait for the GM to answer it.")
        self.waiting.append(seat := Seat(key=new_key(), who=who, name=name))
        self.on_news()
        return seat.key

    def receive(self, who: Character, message: Answer | Wish) -> None:
        if isinstance(message, Answer):
            self._take_answer(who, message)
        else:
            self._take_proposal(who, message)
        self.wake()
        self.on_news()

    def _take_answer(self, who: Character, answer: Answer) -> None:
        open_ones = (each for each in self.questions if each.who == who.id and each.answer is None)
        question = next((each for each in open_ones if same_key(answer.question, each.token)), None)
        if question is None:
            raise Rejected("That roll has passed, or has its answer already.")
        dice, faces = question.dice, answer.faces
        if faces is not None and (len(faces) != dice.count or any(face not in dice.faces for face in faces)):
            raise Rejected(f"{dice} cannot show that. Give one face for each die.", 400)
        question.answer = answer

    def _take_proposal(self, who: Character, wish: Wish) -> None:
        waiting = self.proposals_of(who.id)
        if any(each.wish == wish for each in waiting):
            raise Rejected("The GM has that already.")
        if len(waiting) >= MAX_PROPOSALS_OF_A_SEAT:
            raise Rejected(f"The GM has {len(waiting)} of your proposals. Wait for an answer to one.", 429)
        try:
            words, target = checked(self.known.game(Player(who.id)), who, wish)
        except Refusal as refusal:
            raise Rejected(refusal.reason) from refusal
        self.verdicts.pop(who.id, None)
        self.waiting.append(Proposal(who.id, wish, words, target, self.known.last))
