"""What every other folder stands on: errors, languages, art, files, and the bases of a match,
a screen, a chart and a page.
"""
