"""Who sits at which table, with which cards, and the table's pages."""
