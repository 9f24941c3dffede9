vars:
  - values: {extra: false}
deployments:
  - include: apps
  - include: absent
    when: extra
  - include: library
    args: {name: from-library}
  - git: {url: https://git.example.com/shared.git, ref: {tag: v1}, subDir: project}
commonLabels: {team: platform, tier: outer}
commonAnnotations: {owner: platform}
overrideNamespace: outer
tags: [all]
