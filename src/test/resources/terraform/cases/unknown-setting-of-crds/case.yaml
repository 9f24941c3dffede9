arguments: [--crds, only]
fails: ['set "installCRDs" is not known until apply']
