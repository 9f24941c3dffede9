terraform {
  required_providers {
    helm = { source = "registry.terraform.io/hashicorp/helm", version = "3.1.2" }
  }
}

provider "helm" {
  alias = "east"
}

resource "helm_release" "west" {
  name  = "app"
  chart = "../../chart"
}

resource "helm_release" "east" {
  provider  = helm.east
  name      = "app"
  chart     = "../../chart"
  skip_crds = true
}
