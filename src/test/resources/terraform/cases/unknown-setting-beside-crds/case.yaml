arguments: [--crds, only]
objects:
  CustomResourceDefinition/widgets.cases.example.com: {}
  CustomResourceDefinition/gadgets.cases.example.com: {}
  CustomResourceDefinition/sprockets.cases.example.com: {}
