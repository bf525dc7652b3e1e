"""Plans that are kept under a name, and why their answers move."""
