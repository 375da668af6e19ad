"""What the tally's running totals are checked against."""


def once_a_deal(entries):
    """The games that a rate may count: the first on each deal, for each way of playing."""
    first = {}
    for entry in entries:
        first.setdefault((entry.rules, entry.strategy, entry.dice), entry)
    return list(first.values())
