"""The cases of a code exercise, as data. Nothing here runs anyone's code.

plain       what a function returned, as JSON
likeness    whether two such results are the same, and where they differ
tables      a result that is a DataFrame or a Series, drawn as one
outcome     what one call did: its result, or its trouble
"""
