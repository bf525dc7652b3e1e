"""Plans that are kept under a name, and worked out again when the evidence changes."""
