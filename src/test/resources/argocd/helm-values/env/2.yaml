{b: second}
