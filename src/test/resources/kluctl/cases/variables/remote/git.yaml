d: git-{{ c }}
