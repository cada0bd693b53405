"""Drawing. It reads the screens in `flow` and changes nothing."""
