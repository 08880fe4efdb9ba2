"""The rules of Pocket Footy, as functions from one state of play to the next."""

from msgspec import Struct
from msgspec.structs import replace

from basics.refusal import Illegal
from basics.sides import OPPONENT, SIDES, Side
from games.events import Event, type_of
from games.footy import prompts
from games.footy.box import ONE, credit, credit_roll
from games.footy.dice import (
    DICE,
    FACES,
    LABELS,
    NOMINABLE,
    NOMINATION_COST,
    SPOTS,
    ZONES,
    Effect,
    landing,
    sides_of,
)
from games.footy.events import FootyRules, FootyRuling, Nominate, Reroll, Roll, Scored
from games.footy.play import FootyPlay
from games.game import Option
from games.packed import Box


class _Move(Struct, frozen=True):
    """What one face does from one place, worked out once so that a roll is a look-up."""

    possession: Side | None
    zone: str
    due: str
    effect: Effect
    box: Box


def _moves(side: Side, zone: str, die: str) -> dict[str, _Move]:
    holder = {"kept": side, "lost": OPPONENT[side], "centre": None}
    moves = {}
    for face in DICE[die].faces:
        to = landing(face, zone)
        box = credit_roll(side, zone, die, face, to)
        moves[face.name] = _Move(holder[to.ball], to.zone, to.due, face.effect, box)
    return moves


_MOVES: dict[tuple[Side, str | None, str | None], dict[str, _Move]] = {
    (side, zone, die): _moves(side, zone, die)
    for side in SIDES
    for zone, die in (*SPOTS, ("centre", "contest"))
}


def start_period(play: FootyPlay, rules: FootyRules) -> FootyPlay:
    if rules.detail == "key":
        return replace(play, due="score")
    return replace(play, due="contest", zone="centre")


def end_period(play: FootyPlay) -> FootyPlay:
    return FootyPlay(box=_with_stars_expired(play))


def apply(play: FootyPlay, event: Event, rules: FootyRules) -> FootyPlay:
    if rules.detail == "key":
        if isinstance(event, Scored):
            return replace(play, box=play.box + credit(event.side, event.kind))
        raise _refused(play, f"This match records scores only, so it takes no `{type_of(event)}`.")
    if isinstance(event, Roll):
        return _roll(play, event, rules, event.twin)
    if isinstance(event, Reroll):
        return _roll(take_back(play, rules), event, rules, None)
    if isinstance(event, Nominate):
        return _nominate(play, event, rules)
    if isinstance(event, FootyRuling):
        return FootyPlay(
            due=event.zone if event.side else "contest",
            possession=event.side,
            zone=event.zone,
            injured=play.injured,
            box=_with_stars_expired(play),
        )
    raise _refused(play, "This match records every roll, and the score follows from them.")


def take_back(play: FootyPlay, rules: FootyRules) -> FootyPlay:
    """The play from which a reroll is thrown: as before the last roll, less one star."""
    before = play.rerollable
    if before is None or before.possession is None:
        if not rules.advanced:
            raise _refused(play, "The basic rules have no stars, so there are no rerolls.")
        raise _refused(
            play,
            "A reroll comes straight after a roll of any die but the Forward die, "
            "and needs a star that was held before that roll.",
        )
    box = before.box + ONE[before.possession]["rerolls"]
    return replace(before, stars=before.stars - 1, box=box)


def can_nominate(play: FootyPlay) -> bool:
    return play.due == "forward" and play.stars >= NOMINATION_COST and not play.nominated


def has_twin(face: str, rules: FootyRules) -> bool:
    """Whether two sides of the Forward die may carry `face`: as printed, or on this league's."""
    return FACES["forward"][face].sides > 1 or sides_of("forward", rules.dice)[face] > 1


def legal(play: FootyPlay, rules: FootyRules) -> list[Option]:
    if rules.detail == "key":
        return [Option({"type": "score"}, {"side": list(SIDES), "kind": ["goal", "behind"]})]
    found = [_throw_option("roll", play)]
    if play.nominated and has_twin(play.nominated, rules):
        found.append(Option({**found[0].event, "face": play.nominated, "twin": True}))
    if play.rerollable:
        found.append(_throw_option("reroll", play.rerollable))
    if can_nominate(play):
        found.append(Option({"type": "nominate"}, {"face": list(NOMINABLE)}))
    return [
        *found,
        Option({"type": "ruling"}, {"side": list(SIDES), "zone": list(ZONES)}),
        Option({"type": "ruling", "zone": "centre"}),
    ]


def _throw_option(kind: str, play: FootyPlay) -> Option:
    faces = list(FACES[play.due or ""])
    if play.possession is None:
        return Option({"type": kind, "die": play.due}, {"side": list(SIDES), "face": faces})
    return Option({"type": kind, "side": play.possession, "die": play.due}, {"face": faces})


def _roll(play: FootyPlay, event: Roll | Reroll, rules: FootyRules, twin: bool | None) -> FootyPlay:
    side, due, face = play.possession or event.side, play.due, event.face
    if side is None:
        if face not in FACES["contest"]:
            raise Illegal(prompts.say_wrong_throw(play, event))
        raise _refused(play, "At the centre, `side` has to say who rolled.")
    moves = _MOVES[side, play.zone, due]
    if face not in moves or event.side not in (None, side) or event.die not in (None, due):
        raise Illegal(prompts.say_wrong_throw(play, event))
    if twin:
        _check_twin(play, face, rules)
    move = moves["goal" if face == play.nominated and not twin else face]

    stars, injured, box = play.stars, play.injured, play.box + move.box
    rerollable = replace(play, rerollable=None) if stars and due != "forward" else None
    if move.possession != side:
        if stars:
            stars, box = 0, box + stars * ONE[side]["stars_expired"]
    elif move.effect == "bounce" and rules.advanced:
        if move.zone in injured[side]:
            box += ONE[side]["stars_denied"]
        else:
            stars, box = stars + 1, box + ONE[side]["stars_earned"]
    elif move.effect == "injury" and rules.advanced and move.zone not in injured[side]:
        injured = injured.having(side, tuple(sorted((*injured[side], move.zone))))
        box += ONE[side]["injuries"]
    return FootyPlay(
        due=move.due,
        possession=move.possession,
        zone=move.zone,
        stars=stars,
        injured=injured,
        box=box,
        rerollable=rerollable,
    )


def _check_twin(play: FootyPlay, face: str, rules: FootyRules) -> None:
    if face != play.nominated:
        raise _refused(play, f"`twin` is only for a nominated face, and {LABELS[face]} is not one.")
    if not has_twin(face, rules):
        raise _refused(play, f"Only one side of the die says {LABELS[face]}, so it has no twin.")


def _nominate(play: FootyPlay, event: Nominate, rules: FootyRules) -> FootyPlay:
    if play.possession is None or not can_nominate(play):
        if not rules.advanced:
            why = "The basic rules have no stars, so there are no nominations."
        elif play.due != "forward":
            why = "A face can only be nominated just before a shot."
        elif play.nominated:
            why = "A nomination is already waiting for this shot."
        else:
            why = f"A nomination costs three stars, and {play.possession} holds {play.stars}."
        raise _refused(play, why)
    return replace(
        play,
        stars=play.stars - NOMINATION_COST,
        nominated=event.face,
        box=play.box + ONE[play.possession]["nominations"],
        rerollable=None,
    )


def _with_stars_expired(play: FootyPlay) -> Box:
    if play.possession is None:
        return play.box
    return play.box + play.stars * ONE[play.possession]["stars_expired"]


def _refused(play: FootyPlay, why: str) -> Illegal:
    return Illegal(f"{why} {prompts.say_due(play)}")
