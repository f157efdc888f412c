"""What tests share with benchmarks, which run with no Django set up."""

PASSWORD = "a long enough password"
