terraform {
  required_providers {
    helm = { source = "registry.terraform.io/hashicorp/helm", version = "3.1.2" }
  }
}

resource "helm_release" "app" {
  name      = "app"
  namespace = "apps"
  chart     = "../../chart"
  values    = ["a: {b: 1, c: 1}\nlater: file", "", "a: {c: 2}"]
  set = [
    { name = "number", value = "3" },
    { name = "text", value = "3", type = "string" },
    { name = "later", value = "set", type = "string" },
    { name = "dotted\\.key", value = "x\\,y" },
    { name = "literal", value = "{k: [1]}", type = "literal" },
  ]
  set_list      = [{ name = "list", value = ["p", "2"] }]
  set_sensitive = [{ name = "later", value = "pass\\,word" }, { name = "flag", value = "true" }]
}
