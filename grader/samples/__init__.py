"""Synthetic submissions, assembled from an assignment's solutions, alternatives and mistakes."""
