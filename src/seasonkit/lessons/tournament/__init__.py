"""A class's strategies, ranked by their exact chances. No student's code is run here.

entrant.py    One strategy: its chance, its choices, and those that cost it most.
class_list.py Who has entered, what each is called, and why any is left out.
standings.py  The leaderboard, and the best partners.
chart.py      Either of those, for the projector.
"""
