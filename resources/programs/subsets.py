"""Every subset of four numbers.

Each number is either taken or left.
"""

numbers = [1, 2, 3, 4]
subsets = []


def choose(i, taken):
    if i == len(numbers):
        subsets.append(taken.copy())
        print(taken)
        return
    taken.append(numbers[i])
    choose(i + 1, taken)
    taken.pop()
    choose(i + 1, taken)


choose(0, [])
print(len(subsets), "subsets")
