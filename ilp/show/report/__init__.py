"""HTML reports: each result becomes a `page.Page`, which `markup` writes as one self-contained file."""
