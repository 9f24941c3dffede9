arguments: [--crds, only]
fails: [helm_release.app, values, is not known until apply]
