apiVersion: v2
name: stowage
description: The Stowage controller, which keeps Projects applied.
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.29.0-0"
