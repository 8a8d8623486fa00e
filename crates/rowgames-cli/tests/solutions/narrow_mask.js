// Wrong: JavaScript's shifts wrap at 32 bits.
var canWin = function (currentState) {
  let start = 0;
  [...currentState].forEach((sign, i) => { if (sign === "+") start |= 1 << i; });
  const memo = new Map();
  const wins = (mask) => {
    if (!memo.has(mask)) {
      let found = false;
      for (let i = 0; i < 31 && !found; i++) {
        found = ((mask >>> i) & 3) === 3 && !wins(mask ^ (3 << i));
      }
      memo.set(mask, found);
    }
    return memo.get(mask);
  };
  return wins(start);
};
