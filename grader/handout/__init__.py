"""What students are given, derived from the solved exercises."""
