"""Trees and recursion for one garden: Exactly how likely?"""

from collections.abc import Iterable
from functools import cache
from numbers import Real

from seasonkit import harvest
from seasonkit.core.i18n import _
from seasonkit.core.i18n import number as written
from seasonkit.harvest import Face, Position, Rules
from seasonkit.harvest.rules import WINTER
from seasonkit.harvest.strategies import together
from seasonkit.lessons.exercises.answers import Hint, number, tried


def garden_chance(rows: tuple[int, ...], pieces: int) -> float:
    """The chance to clear one garden before `pieces` more Winter pieces, by the engine's rules."""
    rules = Rules(gardens=1)
    return _chance(Position([rows], winter=rules.winter_pieces - pieces, rules=rules))


@cache
def _chance(position: Position) -> float:
    if position.over:
        return float(position.left == 0)
    branches = [
        position.after_snowflake() if face == WINTER else position.after(together(position, moves))
        for face in position.rules.die
        if (moves := position.moves(face)) or face == WINTER
    ]
    return sum(map(_chance, branches)) / len(branches)


def _carrots(carrots: int, pieces: int) -> float:
    return garden_chance((0, 0, carrots, 0), pieces)


def carrots(function: object) -> str:
    base, step = (
        _("Which of the two ends of the game is this?"),
        _("Weight each branch by its chance."),
    )
    cases = [(0, 1, base), (1, 0, base), (1, 1, step), (1, 2, step), (2, 1, step), (3, 6, step)]
    _agree(function, [((n, pieces), _carrots(n, pieces), hint) for n, pieces, hint in cases])
    return _("Your function agrees with the game on every position tried.")


def garden(function: object) -> str:
    cases = [
        ((0, 0, 0, 0), 1, _("Nothing is left to pick.")),
        ((1, 0, 0, 0), 0, _("Winter has come.")),
        (
            (0, 0, 1, 0),
            1,
            _("This is the last carrot again. Is there a branch for the star, and the snowflake?"),
        ),
        ((1, 1, 0, 0), 2, _("Divide by the number of branches, which changes as rows run out.")),
        ((1, 3, 0, 2), 3, _("On a star, pick from the longest row.")),
        ((3, 3, 3, 3), 6, _("On a star, pick from the longest row.")),
    ]
    _agree(function, [((rows, n), garden_chance(rows, n), hint) for rows, n, hint in cases])
    return _("A full garden beats Winter with chance {chance}.").format(
        chance=written(garden_chance(*cases[-1][:2]), 6)
    )


def one_ending(function: object) -> str:
    cases = [
        ((1, 1, [3, 6]), True, _("Stop as soon as the last carrot is picked.")),
        ((1, 1, [6, 3]), False, _("Stop as soon as the last piece goes on.")),
        ((1, 1, [5, 6]), True, _("Five is the star, which picks a carrot too.")),
        ((1, 1, [1, 2, 4, 6, 3]), False, _("One, two and four do nothing.")),
        ((1, 1, [1, 2, 4, 3, 6]), True, _("One, two and four do nothing.")),
        ((2, 2, [3, 6, 6, 5]), False, _("Count the carrots and the pieces as you go.")),
        ((3, 3, [6, 3, 6, 5, 1, 3, 6]), True, _("Count the carrots and the pieces as you go.")),
    ]
    for arguments, right, hint in cases:
        call = f"wins{arguments}"
        if (result := tried(function, call, *arguments)) != right:
            wrong = _("{call} gave {result}, which is not right. {hint}")
            raise Hint(wrong.format(call=call, result=repr(result), hint=hint))
    return _("Your function agrees with the game on every position tried.")


def any_die(function: object) -> str:
    star, snowflake = Face("★", picks=1), Face("❄", winter=1)
    plain, big = (star, star, snowflake), (star, Face("★★★", picks=3), Face("❄❄", winter=2))

    def chance(die: tuple[Face, ...], left: int, pieces: int) -> float:
        rules = Rules(gardens=1, crops=1, per_crop=left, winter_pieces=pieces, faces=die)
        return harvest.win_chance("together", rules)

    equal, jump = _("Every face is equally likely."), _("A big face can jump past zero.")
    cases = [(plain, 1, 1, equal), (plain, 6, 4, equal), (big, 2, 1, jump), (big, 7, 5, jump)]
    _agree(function, [(case[:3], chance(*case[:3]), case[3]) for case in cases])
    return _("Your function agrees with the game on every position tried.")


def _agree(function: object, cases: Iterable[tuple[tuple[object, ...], float, str]]) -> None:
    for arguments, right, hint in cases:
        call = f"{getattr(function, '__name__', 'Your function')}{arguments}"
        result = tried(function, call, *arguments)
        if not isinstance(result, Real):
            raise Hint(
                _("{call} gave {result}. It should return a number.").format(
                    call=call, result=repr(result)
                )
            )
        wrong = _("{call} gave {result}, which is not right. {hint}").format(
            call=call, result=written(float(result), 4), hint=hint
        )
        number(result, right, [], wrong, within=1e-4)
