objects:
  ConfigMap/default/files: {/data: {board.json: "{{ legend }}\n", kept.tpl: "{{ .Go }}\n", rendered.tpl: from only}}
  Pod/default/web: {/spec/containers/0/image: "web:1", /spec/containers/1/image: "web:2"}
