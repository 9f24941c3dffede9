fails: [charts.example.com, demo, offline]
