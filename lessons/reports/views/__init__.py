"""The pages, a module for each kind of reader's question."""
