"""Pages and files made from results, and from nothing else."""
