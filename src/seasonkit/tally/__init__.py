"""A class's harvest results, in which every game counts once.

entry        One game's result, with its team and its way of playing.
batch        Entries that arrive together: from a tap, a code or one file.
deal         One run of rolls. A chart takes only the first game on it, for each way of playing.
fingerprint  A digest of a saved game's steps. It tells apart two games that have one id.
typed sheet  Rows typed into a spreadsheet with no ids.
conflict     Something in a batch that only the teacher can decide. It is kept as a question.

Start at tally.py.
"""
