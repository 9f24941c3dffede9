args:
  - name: zone
