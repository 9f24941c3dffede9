apiVersion: v1
kind: Secret
metadata: {name: keys}
stringData: {password: "ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]"}
sops:
  kms: [{arn: example}]
  mac: ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]
