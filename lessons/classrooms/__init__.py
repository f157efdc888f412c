"""Classes, pupils, groups, class lists, assignments and parents' links."""
