"""`after_turn` functions such as a student writes."""


def star_rolls_again(turn):
    if turn.roll == "any":
        return turn.after.replace(player=turn.before.player)
    return None


def kindness_thaws(turn):
    helped = any(not turn.before.is_mine(pick.garden) for pick in turn.picks)
    if helped and turn.after.winter:
        return {turn.after.replace(winter=turn.after.winter - 1): 1 / 3, turn.after: 2 / 3}
    return None


def rabbit(turn):
    (tomatoes, peas, carrots, corn), *others = turn.after.gardens
    if turn.roll == "winter" and not carrots:
        back = turn.after.replace(gardens=[(tomatoes, peas, 1, corn), *others])
        return {back: 1 / 2, turn.after: 1 / 2}
    return None
