terraform {
  required_providers {
    helm = { source = "registry.terraform.io/hashicorp/helm", version = "3.1.2" }
  }
}

resource "terraform_data" "later" {}

resource "helm_release" "app" {
  name      = "app"
  chart     = "../../chart"
  namespace = terraform_data.later.id
}
