// Right: a contest program that XORs the Grundy values of the runs.
#include <iostream>

int main() {
#ifndef ONLINE_JUDGE
    return 1;
#endif
    int values[61] = {}, total = 0, length = 0;
    for (int run = 2; run <= 60; run++) {
        int options = 0;
        for (int left = 0; left + 2 <= run; left++) options |= 1 << (values[left] ^ values[run - 2 - left]);
        while (options >> values[run] & 1) values[run]++;
    }
    for (char sign; std::cin >> sign; length = sign == '+' ? length + 1 : 0)
        if (sign == '-') total ^= values[length];
    total ^= values[length];
    std::cout << std::boolalpha << (total != 0);
}
