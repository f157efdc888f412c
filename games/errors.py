"""Why a move or a deck is refused."""

from enum import Enum


class Fault(Enum):
    MALFORMED = "that is not the notation of a move"
    GAME_OVER = "the game has ended"
    NO_SUCH_SEAT = "there is no such seat"
    OUT_OF_TURN = "it is another player's turn"
    NOT_NOW = "that move cannot be made at this point of the game"
    NOT_HELD = "the player does not hold those cards"
    NOT_OPEN = "those cards do not lie open for this player"
    NOT_A_LAY = "those cards cannot be laid together"
    TOO_MANY_CARDS = "the attacker lays at most four cards in a skirmish"
    NO_STRENGTH = "the side would have no strength"
    TOO_WEAK = "the side would not be stronger than the other side"
    LEAD_A_CREATURE = "the leader lays a head and a tail"
    REPLY_WITH_ONE = "a reply is one head or one tail"
    MUST_REPLY = "a player who holds a head or a tail may not pass"
    NOT_FIERCE = "those cards are not a fierce beast"
    MUST_BANK = "a player who holds a fierce beast must bank it"


class IllegalMove(ValueError):
    """The rules do not allow the move. ``fault`` says which rule."""

    def __init__(self, move: object, fault: Fault) -> None:
        super().__init__(move, fault)
        self.move = move
        self.fault = fault

    def __str__(self) -> str:
        return f"{str(self.move)!r}: {self.fault.value}"


class MalformedMove(IllegalMove):
    """The text is not a move in any game."""


class DeckFault(Enum):
    WRONG_PILES = "Hold the Line takes a head pile and a tail pile, and Horde takes one deck"
    TOO_SMALL = "the deck is too small for the deal"
    NO_PARTNER = "a Horde deck must hold a partner to ten of each of its cards"


class BadDeck(ValueError):
    """The game cannot be played with the deck. ``fault`` says why."""

    def __init__(self, fault: DeckFault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return self.fault.value
