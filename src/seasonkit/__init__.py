"""Two table games about harvests and seasons, for Jupyter classrooms.

    import seasonkit as sk
    from seasonkit import cards, charts, harvest, lessons

Play. Make one of these a cell's last line:
    sk.play_harvest()                     bring in the harvest together, before Winter
    sk.play_cards()                       pair foods that are in season together
    sk.what_if()                          change a rule, and see the odds move
    sk.class_tally()                      pool a class's games

Find the odds:
    harvest.Rules(gardens=2)              a game of your own
    harvest.simulate("together")          a table of many games
    harvest.win_chance("together")        the exact chance
    sk.replay(harvest.play())             one game, turn by turn

Look at the seasons:
    sk.load_produce()                     a table of Ontario's months, or of yours
    sk.in_season("July")                  one month's foods
    cards.is_right("Leeks", "winter")     do two cards make a right pair?
    charts.season_calendar()              one of the ready-made charts

Teach:
    lessons.ask_number(...)               a question that marks itself
    sk.set_language("fr")                 all of it in French

For more, put ? after a name, or press Tab after a dot.
"""

import lazy_loader

# The names are listed in __init__.pyi. Each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
