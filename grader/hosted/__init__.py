"""Staff-side bundles that grade each submission as it arrives, on Gradescope or MarkUs."""
