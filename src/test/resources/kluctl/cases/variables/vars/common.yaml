b: {{ a }}-then-file
