"""The most valuable load that fits, found twice. Compare the sizes of the two trees."""

# Each is a weight and a value. The best for its weight comes first.
ITEMS = ((2, 40), (5, 50), (4, 36), (3, 21), (5, 30), (2, 8))
CAPACITY = 12


def plain(index, room, value):
    if index == len(ITEMS):
        return value
    weight, worth = ITEMS[index]
    taken = plain(index + 1, room - weight, value + worth) if weight <= room else 0
    return max(taken, plain(index + 1, room, value))


def bound(index, room, value):
    """No load is better than the one that may take a part of an item."""
    for weight, worth in ITEMS[index:]:
        part = min(weight, room)
        room, value = room - part, value + worth * part / weight
    return value


def bounded(index, room, value, best):
    if index == len(ITEMS) or bound(index, room, value) <= best:
        return max(best, value)
    weight, worth = ITEMS[index]
    if weight <= room:
        best = bounded(index + 1, room - weight, value + worth, best)
    return bounded(index + 1, room, value, best)


print("Without a bound:", plain(0, CAPACITY, 0))
print("With a bound:", bounded(0, CAPACITY, 0, 0))
