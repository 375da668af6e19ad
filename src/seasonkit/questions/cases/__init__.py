"""The cases of a code exercise, as data. Nothing here runs anyone's code.

plain       what a function returned, as JSON
likeness    whether two such results are the same, and where they differ
outcome     what one call did: its result, or its trouble
"""
