terraform {
  required_providers {
    helm = { source = "registry.terraform.io/hashicorp/helm", version = "3.1.2" }
  }
}

variable "name" {}
variable "namespace" {}

resource "helm_release" "this" {
  count     = var.name == "c" ? 2 : 1
  name      = "${var.name}-${count.index}"
  namespace = var.namespace
  chart     = "../../chart"
  skip_crds = true
}
