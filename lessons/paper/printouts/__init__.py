"""The PDFs to print: the deck, login cards and rule sheets."""
