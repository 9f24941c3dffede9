# Not a CRD, but in crds/ all the same. It is applied as the kind it is.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: absolute-paths.gateway.example.com
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [gateway.example.com], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [routes]}
  validations:
    - expression: object.spec.path.startsWith("/")
      message: a route's path must start with a slash
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: absolute-paths.gateway.example.com
spec:
  policyName: absolute-paths.gateway.example.com
  validationActions: [Deny]
