arguments: [--source, https://git.example.com/shared.git=CASE/remote]
objects:
  ConfigMap/inner/web:
    /metadata/labels: {team: platform, tier: inner, kluctl.io/tag-0: apps, kluctl.io/tag-1: all, kluctl.io/tag-2: front}
    /metadata/annotations: {owner: platform, kluctl.io/deployment-item-dir: apps/web}
  ConfigMap/own/own: {}
  ConfigMap/inner/deep: {}
  ConfigMap/outer/from-library: {/data/seen: 2 False}
  ConfigMap/outer/shared: {/data/extra: "False"}
