targets:
  - name: only
    images: [{image: web, resultImage: "web:1"}, {imageRegex: "^w", container: side, resultImage: "web:2"}]
