{a: chart, b: chart, c: chart, d: chart}
