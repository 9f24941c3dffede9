objects:
  ConfigMap/apps/app:
    /data/values: '{"a":{"b":1,"c":2},"dotted.key":"x,y","flag":true,"later":"pass,word","list":["p",2],"literal":{"k":[1]},"number":3,"text":"3"}'
  CustomResourceDefinition/widgets.cases.example.com: {}
  CustomResourceDefinition/gadgets.cases.example.com: {}
