"""The public calls that show widgets. They live with the notebook host, so this is a top floor."""

from seasonkit.hosts.notebook.widgets.marking import hand_in as hand_in
from seasonkit.hosts.notebook.widgets.marking import open_answers as open_answers
from seasonkit.hosts.notebook.widgets.questions import ask_choice as ask_choice
from seasonkit.hosts.notebook.widgets.questions import ask_counts as ask_counts
from seasonkit.hosts.notebook.widgets.questions import ask_experiment as ask_experiment
from seasonkit.hosts.notebook.widgets.questions import ask_graph as ask_graph
from seasonkit.hosts.notebook.widgets.questions import ask_line as ask_line
from seasonkit.hosts.notebook.widgets.questions import ask_number as ask_number
from seasonkit.hosts.notebook.widgets.questions import ask_prediction as ask_prediction
from seasonkit.hosts.notebook.widgets.questions import ask_words as ask_words
from seasonkit.hosts.notebook.widgets.questions import check as check
from seasonkit.hosts.notebook.widgets.stored_work import stored_work as stored_work
