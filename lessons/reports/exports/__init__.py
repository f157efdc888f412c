"""Tables that leave the site as XLSX or CSV."""
