apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: main, image: "{{ images.get_image('web') }}"}
    - {name: side, image: "{{ images.get_image('web') }}"}
