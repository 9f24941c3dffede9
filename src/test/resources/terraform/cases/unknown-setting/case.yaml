fails: [helm_release.app, 'set "role" is not known until apply']
