objects:
  ConfigMap/default/app: {/data/values: '{"a":1,"list":["p","q"],"text":"true","token":"a-secret-token"}'}
