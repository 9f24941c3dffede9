apiVersion: v2
name: gateway-api
version: 1.0.0
description: Two small CRDs, and a policy that lives among them.
