"""The same number, found twice.

With a cache, no subtree is worked out again.
"""

cache = {0: 0, 1: 1}


def plain(n):
    if n < 2:
        return n
    return plain(n - 1) + plain(n - 2)


def cached(n):
    if n not in cache:
        cache[n] = cached(n - 1) + cached(n - 2)
    return cache[n]


print("Without a cache:", plain(6))
print("With a cache:", cached(6))
