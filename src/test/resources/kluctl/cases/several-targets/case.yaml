fails: [--target, "test, prod"]
