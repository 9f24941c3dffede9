targets: [{name: test}, {name: prod}]
