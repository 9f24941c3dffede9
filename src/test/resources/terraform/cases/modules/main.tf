terraform {
  required_providers {
    helm = { source = "registry.terraform.io/hashicorp/helm", version = "3.1.2" }
  }
}

resource "helm_release" "base" {
  name      = "base"
  chart     = "../../chart"
  skip_crds = true
  wait      = false
}

module "team" {
  source    = "./team"
  for_each  = toset(["a.b", "c"])
  name      = replace(each.key, ".", "-")
  namespace = helm_release.base.name
}

resource "helm_release" "last" {
  name       = "last"
  chart      = "../../chart"
  skip_crds  = true
  depends_on = [module.team]
}
