terraform {
  required_providers {
    helm = { source = "registry.terraform.io/hashicorp/helm", version = "2.17.0" }
  }
}

resource "helm_release" "app" {
  name      = "app"
  chart     = "../../chart"
  skip_crds = true
  values    = [yamlencode({ a = 1 })]
  set {
    name  = "text"
    value = "true"
    type  = "string"
  }
  set_list {
    name  = "list"
    value = ["p", "q"]
  }
  set_sensitive {
    name  = "token"
    value = "a-secret-token"
  }
}
