"""The game for icepool, a dice library. It works in exact fractions, which is a harder job."""

import icepool


def win_chance_together(rules):
    """For games where white always adds a piece, so that the number of rolls is bounded."""
    assert rules.gardens == 1 or not rules.snowflake_helps
    black, white = rules.crops, rules.crops + 1

    def roll(state, face):
        gardens, winter = state
        if winter == rules.winter_pieces or not any(map(any, gardens)):
            return state
        if face == white:
            return gardens, winter + 1
        for number, garden in enumerate(gardens):
            crop = garden.index(max(garden)) if face == black else face
            if garden[crop]:
                garden = (*garden[:crop], garden[crop] - 1, *garden[crop + 1 :])
                if rules.finish_bonus and not any(garden):
                    winter = max(winter - 1, 0)
                return (*gardens[:number], garden, *gardens[number + 1 :]), winter
        return icepool.Reroll

    def turn(state):
        return die.map(lambda face: roll(state, face))

    die = icepool.Die(range(white + 1))
    start = (rules.full_garden[: rules.crops],) * rules.gardens, 0
    longest = rules.vegetables + rules.winter_pieces + rules.gardens
    end = icepool.Die([start]).map(turn, star=False, repeat=longest)
    won = end.map(lambda state: state[1] < rules.winter_pieces, star=False)
    return float(won.probability(True))
