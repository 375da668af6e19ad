"""The tournament's public calls. They are apart from public.py because they load pandas."""

from seasonkit.hosts.notebook.widgets.tournament import enter_tournament as enter_tournament
from seasonkit.hosts.notebook.widgets.tournament import open_tournament as open_tournament
