"""Right: a contest program that XORs the Grundy values of the runs."""

values = [0, 0]
for run in range(2, 61):
    options = {values[left] ^ values[run - 2 - left] for left in range(run - 1)}
    values.append(min(set(range(61)) - options))

total = 0
for pluses in input().split("-"):
    total ^= values[len(pluses)]
print(total != 0)
