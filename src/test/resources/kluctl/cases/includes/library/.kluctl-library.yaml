args: [{name: name}, {name: size, default: 2}]
