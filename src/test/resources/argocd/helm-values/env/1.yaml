{b: first, c: first}
