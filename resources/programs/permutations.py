"""Every order of four letters.

Choose one, go on, and put it back.
"""

letters = "ABCD"


def arrange(chosen):
    if len(chosen) == len(letters):
        print("".join(chosen))
        return
    for letter in letters:
        if letter not in chosen:
            chosen.append(letter)
            arrange(chosen)
            chosen.pop()


arrange([])
