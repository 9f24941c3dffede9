{replaced: by valuesFiles}
