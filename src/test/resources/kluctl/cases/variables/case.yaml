arguments: [--source, https://git.example.com/vars.git=CASE/remote]
environment: {CASE_NUMBER: "41"}
objects:
  ConfigMap/default/one: {/data/all: first first-then-file kept git-kept 2 42 fallback}
  ConfigMap/default/two: {/data/all: first first-then-file own git-kept 2 42 fallback}
