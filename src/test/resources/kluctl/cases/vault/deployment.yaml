{% if false %}
# Left out.
{% endif -%}
vars:
  - vault: {address: "https://vault.example.com", path: a}
deployments: []
