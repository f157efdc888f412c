"""Dashboards, parents' reports, exports and printouts. Nothing here writes."""
