"""Work that is too heavy for a web process: exports, PDFs and erasing. See docs/jobs.md."""
