"""Every subset of four numbers: each number is either taken or left."""

numbers = [1, 2, 3, 4]
subsets = []


def choose(index, taken):
    if index == len(numbers):
        subsets.append(taken.copy())
        print(taken)
        return
    taken.append(numbers[index])
    choose(index + 1, taken)
    taken.pop()
    choose(index + 1, taken)


choose(0, [])
print(len(subsets), "subsets")
