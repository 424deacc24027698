"""The best load that fits, found twice.

Compare the sizes of the two trees.
"""

# The best value for its weight comes first.
WEIGHTS = (3, 5, 4, 6, 2)
VALUES = (30, 45, 32, 45, 10)
COUNT, ROOM = 5, 11


def plain(i, room, value):
    if i == COUNT:
        return value
    best, rest = 0, room - WEIGHTS[i]
    if rest >= 0:
        best = plain(i + 1, rest, value + VALUES[i])
    return max(best, plain(i + 1, room, value))


def bound(first, room, value):
    """No load beats one with a part of an item."""
    for i in range(first, COUNT):
        part = min(WEIGHTS[i], room)
        value += VALUES[i] * part / WEIGHTS[i]
        room -= part
    return value


def bounded(i, room, value, best):
    if i == COUNT or bound(i, room, value) <= best:
        return max(best, value)
    rest, more = room - WEIGHTS[i], value + VALUES[i]
    if rest >= 0:
        best = bounded(i + 1, rest, more, best)
    return bounded(i + 1, room, value, best)


print("Without a bound:", plain(0, ROOM, 0))
print("With a bound:", bounded(0, ROOM, 0, 0))
