data: {b: prod}
