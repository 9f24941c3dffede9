fails: [helm_release.app has set_wo]
