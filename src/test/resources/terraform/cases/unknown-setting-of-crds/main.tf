terraform {
  required_providers {
    helm = { source = "registry.terraform.io/hashicorp/helm", version = "2.17.0" }
  }
}

resource "terraform_data" "later" {}

resource "helm_release" "app" {
  name  = "app"
  chart = "../../chart"
  set {
    name  = "installCRDs"
    value = terraform_data.later.id
  }
}
