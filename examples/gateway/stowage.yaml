# The routes are listed first, though their kinds come from the chart below. Order does not matter.
name: gateway
units:
  - {name: routes, namespace: shop, path: routes}
  - {name: gateway-api, namespace: gateway-system, path: gateway-api}
