"""Questions and answers, with the standard library alone. Each kind is a class, in kinds/.

question    what is asked, under an id that lasts. Its `key` is all that a student must not see
row         one of its options, events, bars or lines of a table
entry       what a student has put in, as text by field: {"answer": "twenty-one"}
answer      her entry as it stands, and her tries: the entries that she has sent
mark        a verdict and a hint, worked out afresh from a question and an entry
value       what an entry means, for drawing and for later cells: 21
"""
