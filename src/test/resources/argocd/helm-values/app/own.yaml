{c: own, d: own}
