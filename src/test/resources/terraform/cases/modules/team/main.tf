variable "name" {}
variable "namespace" {}

module "app" {
  source    = "./app"
  name      = var.name
  namespace = var.namespace
}
