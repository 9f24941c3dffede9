discriminator: demo-{{ target.name }}-{{ args.zone | slugify }}
args:
  - name: zone
  - {name: size, default: {cpu: 1, memory: 1, disk: 1}}
targets:
  - name: test
  - name: prod
    context: some-context
    args: {size: {memory: 2, disk: 2}, host: "{{ target.name }}.example.com"}
