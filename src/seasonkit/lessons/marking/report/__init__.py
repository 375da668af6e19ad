"""A student's notebook, handed in as her report. It is data, and is shown but never run.

cells, markup, pictures   in her own kernel: from the notebook's cells to nodes
nodes, svg, contents      what a report may hold, and how much
web_page, plain_text      for her teacher, with only the standard library, as on the static site
paper, formulas           the same, in a PDF
"""
