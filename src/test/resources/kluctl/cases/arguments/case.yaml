arguments: [--target, prod, --arg, zone=EU West, --arg, size.disk=3]
objects:
  ConfigMap/default/config:
    /data: {size: '{"cpu": 1, "disk": 3, "memory": 2}', host: prod.example.com}
    /metadata/labels: {kluctl.io/discriminator: demo-prod-eu-west, kluctl.io/tag-0: app}
    /metadata/annotations: {kluctl.io/deployment-item-dir: app}
