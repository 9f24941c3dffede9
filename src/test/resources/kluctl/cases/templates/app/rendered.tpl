{% include "shared.txt" %}
