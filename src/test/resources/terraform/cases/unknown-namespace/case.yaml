fails: [namespace is not known until apply]
